import { html, nothing, type TemplateResult } from 'lit';
import type { WaitingMessage } from '../../core/types.js';
import { remarks } from './on-demand.js';
import type { PanelContext } from './panel-context.js';
import { strings } from './strings.js';

/** What follows the last message: the empty state, messages that wait, and whom to pick. */
export function renderThreadEnd(panel: PanelContext): unknown[] {
  const { store, read, t } = panel;
  const waiting = read(store.$waiting);
  const isEmpty = !read(store.$messages).length && !waiting.length;
  const { busy, nextIds, undecided } = read(store.$floor);
  const first = read(store.$agents).find(({ id }) => id === nextIds[0]);
  const empty = html`<div class="empty" part="empty">
    <slot name="empty"
      ><b>${t(strings.empty)}</b>${first && !undecided ? t(strings.emptyHint, first.name) : nothing}</slot
    >
  </div>`;
  return [
    isEmpty ? empty : nothing,
    waiting.map((message) => renderWaiting(message, panel)),
    busy || first ? nothing : renderWhomToPick(panel),
  ];
}

function renderWaiting({ id, text, waitsFor }: WaitingMessage, { store, attempt, t }: PanelContext): TemplateResult {
  const send = html`<button class="quiet" @click=${() => attempt(() => store.sendWaiting(id))}>
    ${t(strings.send)}
  </button>`;
  return html`<div class="user waiting" part="waiting">
    <div class="plain" dir="auto" .textContent=${text}></div>
    <small class="actions">
      ${t(strings.waitsFor[waitsFor])}${waitsFor === 'person' ? send : nothing}
      <button class="quiet" @click=${() => store.cancelWaiting(id)}>${t(strings.cancel)}</button>
    </small>
  </div>`;
}

function renderWhomToPick(panel: PanelContext): unknown {
  return (
    remarks.need(panel.requestUpdate)?.renderWhomToPick(panel) ??
    (remarks.failed ? panel.t(strings.nobodyAnswers) : nothing)
  );
}
