import { html, nothing, type TemplateResult } from 'lit';
import type { Agent, WaitingMessage } from '../../core/index.js';
import type { ConversationPanel } from './conversation-panel.js';
import { remarks, welcome } from './on-demand.js';
import type { PanelContext } from './panel-context.js';
import { strings } from './strings.js';

/** What follows the last message: the empty state, messages that wait, and whom to pick. */
export function renderThreadEnd(panel: PanelContext, host: ConversationPanel): unknown[] {
  const { store, read } = panel;
  const waiting = read(store.$waiting);
  const isEmpty = !read(store.$messages).length && !waiting.length;
  const { busy, nextIds, undecided } = read(store.$floor);
  const first = read(store.$agents).find(({ id }) => id === nextIds[0]);
  return [
    isEmpty ? renderEmpty(undecided ? undefined : first, panel, host) : nothing,
    waiting.map((message) => renderWaiting(message, panel)),
    busy || first ? nothing : renderWhomToPick(panel),
  ];
}

function renderEmpty(
  first: Agent | undefined,
  panel: PanelContext,
  { greeting, suggestions }: ConversationPanel,
): TemplateResult {
  const { t, requestUpdate } = panel;
  const code = greeting || suggestions ? welcome.need(requestUpdate) : undefined;
  const words = greeting
    ? (code?.renderGreeting(greeting, panel) ?? (welcome.failed ? greeting : nothing))
    : html`<b>${t(strings.empty)}</b>${first && t(strings.emptyHint, first.name)}`;
  return html`<div class="empty" part="empty">
    <slot name="empty">${words}</slot>${code?.renderSuggestions(suggestions, panel)}
  </div>`;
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
