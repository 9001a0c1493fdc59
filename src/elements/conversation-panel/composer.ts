import { html, nothing, type TemplateResult } from 'lit';
import type { Panel } from '../../setup/index.js';
import { hasTouchKeyboard, isComposing } from '../shared/keyboard.js';
import { hasDraft } from './draft.js';
import { singleClick } from './kit/controls.js';
import { toggleActions } from '../shared/action-menu.js';
import { strings } from './strings.js';
import { describeHint } from './whose-turn.js';

export function renderComposer(panel: Panel): TemplateResult {
  const { store, read, t } = panel;
  const { busy } = read(store.$floor);
  const closed = read(store.$restrictions).messages;
  const hasWords = !closed && hasDraft(panel);

  const opening = (field: 'composerTools' | 'runActions', label: string) => (event: Event) =>
    toggleActions(panel, event, { label: t(label), listOf: (extension) => extension[field], about: (): [] => [] });
  const stopButton = html`<button part="stop" class="primary stop" @click=${singleClick(() => store.stop())}>
    ${t(strings.stop)}
  </button>`;
  const sendButton = html`<button
    part="send${hasWords ? '' : ' next-turn'}"
    class="primary"
    @click=${singleClick(() => submit(panel))}
  >
    ${hasWords ? t(strings.send) : t(strings.nextTurn)}
  </button>`;

  return html`<div class="composer" part="composer-box">
    <div class="tray">${panel.show('tray', {})}</div>
    <div class="field" data-text=${read(store.$draft)}>
      <textarea
        part="composer"
        rows="1"
        dir="auto"
        aria-label=${t(strings.composer)}
        aria-describedby="hint"
        placeholder=${t(strings.placeholder)}
        ?disabled=${!!closed}
        @input=${() => store.setDraft(panel.composer.value)}
        @keydown=${(event: KeyboardEvent) => handleKey(event, panel)}
      ></textarea>
    </div>
    <div class="actions">
      <button class="quiet" part="add" aria-haspopup="menu" @click=${opening('composerTools', strings.addMenu)}>
        ${t(strings.add)}
      </button>
      <slot name="composer-tool"></slot>
      <small id="hint" part="hint">${t(closed) ?? describeHint(panel)}</small>
      ${panel.show('controls', {})}
      <button part="run-menu" aria-haspopup="menu" @click=${opening('runActions', strings.run)}>
        ${t(strings.run)}
      </button>
      ${hasWords || !busy ? sendButton : nothing}${busy ? stopButton : nothing}
    </div>
  </div>`;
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
  const { store, attempt } = panel;
  panel.follow();
  if (!store.$restrictions.get().messages && hasDraft(panel)) void attempt(() => panel.sendDraft());
  else if (!store.$floor.get().busy) void attempt(() => store.nextTurn());
}
