import { html, nothing, type TemplateResult } from 'lit';
import type { Agent, Message, Restrictions } from '../../../core/index.js';
import type { Panel } from '../../../setup/index.js';
import { avatar } from '../../shared/avatar.js';
import { isOwn } from '../../shared/is-own.js';
import { formatCost, formatTokens } from '../kit/usage.js';
import { strings } from '../strings.js';

/** Everything that the look of a row depends on. A row is drawn again only when one of these changes. */
export interface RowState {
  message: Message;
  /** Absent for the person, and for an agent that has been removed. */
  agent?: Agent;
  opensRound: boolean;
  /** Whether Retry would replace it. */
  unfinished: boolean;
  unsaved: boolean;
  restrictions: Restrictions;
}

/** What a row has besides its state. */
interface RowContext {
  content: Node;
  thinking: boolean;
  toggleMenu(event: Event): void;
}

/** Everything around a message's `content`: who wrote it, what it cost, and how it ended. */
export function renderMessage(state: RowState, row: RowContext, panel: Panel): TemplateResult {
  const { message, agent, opensRound, unsaved } = state;
  const { role, status, usage, cutOff, briefing } = message;
  const { t } = panel;
  const own = isOwn(message, panel.store);
  // The person's default name is a word like any other.
  const name = own ? t(message.name) : message.name;
  const details = [
    // As a value, it is kept from reordering the figures beside it in a right-to-left line.
    message.model && t('{name}', message.model),
    formatTokens(usage, t),
    formatCost(usage, t),
    row.thinking && t(strings.thinking),
  ];
  const notes = [
    cutOff && t(strings.cutOff[cutOff]),
    briefing?.trimmed && t(strings.trimmed, name),
    unsaved && t(strings.save.unsaved),
  ];
  const classes = [role, status, message.excluded && 'excluded', message.deleted && 'deleted'];
  return html`${opensRound ? html`<div class="round" part="round">${t(strings.round, message.round)}</div>` : nothing}
    <article part="message ${role}-message" class=${classes.filter(Boolean).join(' ')} aria-label=${name}>
      ${role === 'agent' ? avatar(agent ?? message, panel.store.$agents.get()) : nothing}
      <button
        class="more quiet"
        part="actions"
        aria-haspopup="menu"
        aria-label=${t(strings.actions)}
        @click=${row.toggleMenu}
      ></button>
      <header class=${own ? 'visually-hidden' : ''}>
        <bdi part="author">${name}</bdi> ${panel.show('messageHeader', { message })}
        <small part="details">${details.filter(Boolean).join(' · ')}</small>
      </header>
      ${row.content}
      <div class="marks">${panel.show('messageFooter', { message })}</div>
      ${notes.filter(Boolean).map((note) => html`<small class="note" part="note">${note}</small>`)}
      ${renderEnding(state, panel)}
    </article>`;
}

/** Why a reply is unfinished, in words for the person. Nothing for one that is complete or in progress. */
export function describeEnding({ status, name, error, problem }: Message, { t }: Panel): string | undefined {
  if (status === 'stopped') return t(strings.stopped);
  if (status === 'interrupted') return t(strings.interrupted, name);
  return status === 'error' ? t.failure(error, problem) || t(strings.failed, name) : undefined;
}

function renderEnding({ message, unfinished, restrictions }: RowState, panel: Panel): unknown {
  const { t } = panel;
  const ending = describeEnding(message, panel);
  if (!ending) return nothing;
  const { retry: noRetry, 'turn-order': noSkip } = restrictions;
  const retry = (): unknown => panel.attempt(() => panel.store.retry());
  const skip = (): unknown => panel.attempt(() => panel.store.skip(message.id));
  const actions = html`<div class="actions">
    <button part="retry" class="primary" ?disabled=${!!noRetry} @click=${retry}>${t(strings.retry)}</button>
    <button part="skip" ?disabled=${!!noSkip} @click=${skip}>${t(strings.skip, message.name)}</button>
    <small>${t(noRetry ?? noSkip)}</small>
  </div>`;
  const failed = message.status !== 'stopped';
  return html`<div class=${failed ? 'alert' : 'note'} part=${failed ? 'error' : 'note'}>
    ${ending}${unfinished ? actions : nothing}
  </div>`;
}
