import { html, nothing, type TemplateResult } from 'lit';
import type { Panel } from '../../setup/index.js';
import { hasActions, toggleActions } from '../shared/action-menu.js';
import { hasTouchKeyboard, isComposing } from '../shared/keyboard.js';
import { hasDraft } from './draft.js';
import { loadForReply } from './early-loading.js';
import { renderIcon, singleClick } from './kit/controls.js';
import { panelMenu } from './places/menus.js';
import { strings } from './strings.js';

const ICONS = {
  add: 'M12 5v14M5 12h14',
  goOn: 'M4 6l7 6-7 6zM13 6l7 6-7 6z',
  nextTurn: 'M6 6l9 6-9 6zM18 6v12',
  send: 'M12 19V5M6 11l6-6 6 6',
  stop: 'M7 7h10v10H7z',
};

export function renderComposer(panel: Panel): TemplateResult {
  const { store, read, t } = panel;
  const refusals = read(store.$refusals);
  return html`<div class="composer" part="composer-box" ?hidden=${!!refusals.send && !!refusals['next-turn']}>
    <div class="tray">${panel.show('tray', {})}</div>
    <div class="line">
      ${renderAddMenu(panel)}
      <div class="field" data-text=${read(store.$draft)}>
        <textarea
          part="composer"
          rows="1"
          dir="auto"
          aria-label=${t(strings.composer)}
          aria-describedby="hint"
          placeholder=${t(strings.placeholder)}
          ?disabled=${!!refusals.send}
          @focus=${() => loadForReply(panel)}
          @input=${() => store.setDraft(panel.composer.value)}
          @keydown=${(event: KeyboardEvent) => handleKey(event, panel)}
        ></textarea>
      </div>
      <slot name="composer-tool"></slot>
      ${panel.show('controls', {})}${renderRunMenu(panel)}${renderSend(panel)}${renderStop(panel)}
    </div>
  </div>`;
}

function renderAddMenu(panel: Panel): unknown {
  const label = panel.t(strings.addMenu);
  const menu = panelMenu('composerTools', label);
  if (!hasActions(panel, menu)) return nothing;
  return html`<button
    class="round-button quiet"
    part="add"
    aria-haspopup="menu"
    aria-label=${label}
    title=${label}
    @click=${(event: Event) => toggleActions(panel, event, menu)}
  >
    ${renderIcon(ICONS.add)}
  </button>`;
}

function renderRunMenu(panel: Panel): unknown {
  const { store, read, t, view } = panel;
  const label = t(read(store.$messages).length ? strings.goOn : strings.start);
  const menu = panelMenu('runActions', label);
  if (view !== 'full' || !hasActions(panel, menu)) return nothing;
  return html`<button
    class="run-menu"
    part="run-menu"
    aria-haspopup="menu"
    title=${label}
    @click=${(event: Event) => toggleActions(panel, event, menu)}
  >
    ${renderIcon(ICONS.goOn)}<span>${label}</span>
  </button>`;
}

/** With nothing to send, the full view's button lets the next agent speak, once there is something to answer. */
function purposeOfButton(panel: Panel): 'send' | 'next-turn' | undefined {
  const { store, read, view } = panel;
  const refusals = read(store.$refusals);
  if (!refusals.send && hasDraft(panel)) return 'send';
  const canGoOn = view === 'full' && (read(store.$messages).length || refusals.send) && !read(store.$floor).busy;
  return canGoOn && !refusals['next-turn'] ? 'next-turn' : undefined;
}

function renderSend(panel: Panel): unknown {
  const { store, read, t } = panel;
  const purpose = purposeOfButton(panel);
  if (!purpose && (read(store.$floor).busy || read(store.$refusals).send)) return nothing;
  const goesOn = purpose === 'next-turn';
  return html`<button
    part="send${goesOn ? ' next-turn' : ''}"
    title=${t(goesOn ? strings.nextTurn : strings.send)}
    class="primary ${goesOn ? 'next-turn' : 'round-button'}"
    @click=${singleClick(() => (purpose ? submit(panel) : panel.composer.focus()))}
  >
    ${goesOn ? html`${renderIcon(ICONS.nextTurn)}<span>${t(strings.nextTurn)}</span>` : renderNamedIcon(ICONS.send, t(strings.send))}
  </button>`;
}

function renderStop({ store, read, t }: Panel): unknown {
  if (!read(store.$floor).busy || read(store.$refusals).stop) return nothing;
  return html`<button part="stop" class="primary round-button stop" @click=${singleClick(() => store.stop())}>
    ${renderNamedIcon(ICONS.stop, t(strings.stop))}
  </button>`;
}

function renderNamedIcon(path: string, name: string): TemplateResult {
  return html`${renderIcon(path)}<span class="visually-hidden">${name}</span>`;
}

/** Writes to the field only when it differs, so that typing keeps its caret, its composition and its undo history. */
export function showDraft({ store, composer }: Panel): void {
  if (composer.value !== store.$draft.get()) composer.value = store.$draft.get();
}

function handleKey(event: KeyboardEvent, panel: Panel): void {
  if (event.key !== 'Enter' || isComposing(event)) return;
  if (event.shiftKey || event.altKey || (hasTouchKeyboard() && !event.ctrlKey && !event.metaKey)) return;
  event.preventDefault();
  if (!event.repeat) submit(panel);
}

function submit(panel: Panel): void {
  const { store, attempt, root } = panel;
  const purpose = purposeOfButton(panel);
  panel.follow();
  if (purpose === 'send') void attempt(() => panel.sendDraft());
  // Enter stands for the button, which a page may have hidden.
  else if (purpose && root.querySelector('.next-turn')?.checkVisibility()) void attempt(() => store.nextTurn());
}
