import { html, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { WaitingMessage } from '../../core/index.js';
import type { Panel } from '../../setup/index.js';
import { isOwn } from '../shared/is-own.js';
import { strings } from './strings.js';

/** How many agents are offered when nobody is picked. The agent list has them all. */
const CHOICES = 6;

/** What follows the last message: the empty state, messages that wait, and whom to pick. */
export function renderThreadEnd(panel: Panel): TemplateResult {
  const { store, read } = panel;
  const waiting = read(store.$waiting);
  const isEmpty = !read(store.$messages).length && !waiting.length;
  const { busy, nextIds } = read(store.$floor);
  return html`<div aria-live="polite">${panel.show('threadEnd', {})}</div>
    ${isEmpty ? html`<div class="empty" part="empty">${panel.show('empty', {})}</div>` : nothing}
    ${repeat(
      waiting,
      ({ id }) => id,
      (message) => renderWaiting(message, panel),
    )}
    ${busy || nextIds.length ? nothing : renderWhomToPick(panel)}`;
}

function renderWaiting(message: WaitingMessage, panel: Panel): TemplateResult {
  const { store, attempt, t } = panel;
  const { id, name, text, waitsFor } = message;
  const send = html`<button class="quiet" @click=${() => attempt(() => store.sendWaiting(id))}>
    ${t(strings.send)}
  </button>`;
  return html`<div class="user waiting" part="waiting">
    ${isOwn({ ...message, role: 'user' }, store) ? nothing : html`<header><bdi part="author">${name}</bdi></header>`}
    ${panel.show('waiting', { message })}
    <div class="plain" dir="auto" .textContent=${text}></div>
    <small class="actions">
      ${t(strings.waitsFor[waitsFor])}${waitsFor === 'person' ? send : nothing}
      <button class="quiet" @click=${() => attempt(() => store.cancelWaiting(id))}>${t(strings.cancel)}</button>
    </small>
  </div>`;
}

function renderWhomToPick({ store, read, attempt, t }: Panel): unknown {
  // The agents are the server's, and it has not given them.
  if (['connecting', 'refused'].includes(read(store.$link))) return nothing;
  const agents = read(store.$agents);
  const unmuted = agents.filter((agent) => !agent.muted);
  const noAgents = read(store.$refusals)['add-agent'] ? strings.nobodyAnswers : strings.noAgents;
  const reason = unmuted.length ? strings.nobodyPicked : agents.length ? strings.allMuted : noAgents;
  const pick = (id: string): unknown =>
    attempt(() => {
      store.muteAgent(id, false);
      store.processAgentIntent({ toEnable: [id], toDisable: [] });
      return store.$messages.get().at(-1)?.role === 'user' && store.nextTurn();
    });
  const choices = (unmuted.length ? unmuted : agents).slice(0, CHOICES);
  return html`<div class="pick actions" part="notice" role="status">
    ${t(reason)}${choices.map(({ id, name }) => html`<button @click=${() => pick(id)}>${name}</button>`)}
  </div>`;
}
