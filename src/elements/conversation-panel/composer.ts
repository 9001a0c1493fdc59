import { html, nothing, type TemplateResult } from 'lit';
import { hasTouchKeyboard, isComposing } from '../shared/keyboard.js';
import type { PanelContext } from './panel-context.js';
import { strings } from './strings.js';
import { describeNext } from './whose-turn.js';

export function renderComposer(panel: PanelContext): TemplateResult {
  const { store, read, extras, t } = panel;
  const draft = read(store.$draft);
  const { busy, nextIds, undecided } = read(store.$floor);
  const closed = read(store.$restrictions).messages;
  const hasWords = !closed && (draft.trim() || extras?.hasFiles);

  // The second click of a double click would land on the button that has taken the first one's place.
  const once = (action: () => unknown) => (event: MouseEvent) => event.detail < 2 && action();
  const stopButton = html`<button part="stop" class="primary stop" @click=${once(() => store.stop())}>
    ${t(strings.stop)}
  </button>`;
  const sendButton = html`<button
    part="send${hasWords ? '' : ' next-turn'}"
    class="primary"
    @click=${once(() => submit(panel))}
  >
    ${hasWords ? t(strings.send) : t(strings.nextTurn)}
  </button>`;

  return html`<div class="composer" part="composer-box">
    <div class="field" data-text=${draft}>
      <textarea
        part="composer"
        rows="1"
        dir="auto"
        aria-label=${t(strings.composer)}
        aria-describedby="hint"
        placeholder=${t(strings.placeholder)}
        ?disabled=${!!closed}
        @input=${(event: Event) => store.setDraft((event.target as HTMLTextAreaElement).value)}
        @keydown=${(event: KeyboardEvent) => handleKey(event, panel)}
      ></textarea>
    </div>
    <div class="actions">
      <button class="quiet" part="add" aria-haspopup="menu">${t(strings.add)}</button>
      <slot name="composer-tool"></slot>
      <small id="hint" part="hint"
        >${t(closed) ?? extras?.hint ?? (undecided ? '' : describeNext(nextIds, panel))}</small
      >
      <button part="run-menu" aria-haspopup="menu">${t(strings.run)}</button>
      ${hasWords || !busy ? sendButton : nothing}${busy ? stopButton : nothing}
    </div>
  </div>`;
}

/** Writes to the field only when it differs, so that typing keeps its caret, its composition and its undo history. */
export function showDraft({ store, root }: PanelContext): void {
  const field = root.querySelector('[part=composer]') as HTMLTextAreaElement;
  if (field.value !== store.$draft.get()) field.value = store.$draft.get();
}

function handleKey(event: KeyboardEvent, panel: PanelContext): void {
  if (event.key !== 'Enter' || isComposing(event)) return;
  if (event.shiftKey || event.altKey || (hasTouchKeyboard() && !event.ctrlKey && !event.metaKey)) return;
  event.preventDefault();
  if (!event.repeat) void submit(panel);
}

async function submit({ store, thread, attempt, extras }: PanelContext): Promise<void> {
  const text = store.$restrictions.get().messages ? '' : store.$draft.get();
  thread.follow();
  if (!text.trim() && !extras?.hasFiles) {
    if (!store.$floor.get().busy) await attempt(() => store.nextTurn());
    return;
  }
  store.setDraft('');
  // A restored whisper stays one, also before the extras have loaded.
  if (await attempt(() => (extras ?? store).send(text, { to: store.$settings.get().draftTo }))) return;
  // The person may have typed on in the meantime.
  store.setDraft([text, store.$draft.get()].filter(Boolean).join('\n'));
}
