import { html, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { isForAgentsOnly, isTakenOver, type WaitingMessage } from '../../core/index.js';
import type { Panel } from '../../setup/index.js';
import { isOwn } from '../shared/is-own.js';
import { allows } from './kit/offer.js';
import { strings } from './strings.js';

/** How many agents are offered when nobody is picked. The agent list has them all. */
const CHOICES = 6;

/** What follows the last message: the empty state, messages that wait, and whom to pick. */
export function renderThreadEnd(panel: Panel): TemplateResult {
  const { store, read, view } = panel;
  if (view === 'transcript') return html`${panel.show('threadEnd', {})}`;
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
  const { store, read, attempt, t } = panel;
  const { id, name, text, waitsFor } = message;
  const send = html`<button class="quiet" @click=${() => attempt(() => store.sendWaiting(id))}>
    ${t(strings.send)}
  </button>`;
  const cancel = html`<button class="quiet" @click=${() => attempt(() => store.cancelWaiting(id))}>
    ${t(strings.cancel)}
  </button>`;
  const own = isOwn({ ...message, role: 'user' }, store);
  const isForNobody = isForAgentsOnly(message) && isTakenOver({ handovers: read(store.$handovers) });
  const canSend = waitsFor === 'person' && !isForNobody && allows(panel, { type: 'send-waiting', waitingId: id });
  return html`<div class="bubble waiting ${own ? 'own' : ''}" part="waiting">
    ${own ? nothing : html`<header><bdi part="author">${name}</bdi></header>`} ${panel.show('waiting', { message })}
    <div class="plain" dir="auto" .textContent=${text}></div>
    <small class="actions">
      ${t(strings.waitsFor[waitsFor])}${canSend ? send : nothing}
      ${allows(panel, { type: 'cancel-waiting', waitingId: id }) ? cancel : nothing}
    </small>
  </div>`;
}

function renderWhomToPick({ store, read, attempt, t, view }: Panel): unknown {
  // The agents are the server's, and it has not given them.
  if (['connecting', 'refused'].includes(read(store.$link))) return nothing;
  const agents = read(store.$agents);
  const unmuted = agents.filter((agent) => !agent.muted);
  const refusals = read(store.$refusals);
  if (refusals.send || refusals['next-turn']) return nothing;
  const canPick = view === 'full' && !refusals[unmuted.length ? 'intent' : 'mute'];
  const choices = canPick ? (unmuted.length ? unmuted : agents).slice(0, CHOICES) : [];
  const withoutChoice =
    !agents.length && view === 'full' && !refusals['add-agent'] ? strings.noAgents : strings.nobodyAnswers;
  const withChoice = unmuted.length ? strings.nobodyPicked : strings.allMuted;
  const pick = (id: string): unknown =>
    attempt(() => {
      if (!unmuted.length) store.muteAgent(id, false);
      store.processAgentIntent({ toEnable: [id], toDisable: [] });
      return store.$messages.get().at(-1)?.role === 'user' && store.nextTurn();
    });
  return html`<div class="pick actions" part="notice" role="status">
    ${t(choices.length ? withChoice : withoutChoice)}
    ${choices.map(({ id, name }) => html`<button @click=${() => pick(id)}>${name}</button>`)}
  </div>`;
}
