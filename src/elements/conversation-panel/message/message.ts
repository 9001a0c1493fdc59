import { html, nothing, type TemplateResult } from 'lit';
import type { Message } from '../../../core/index.js';
import { avatar } from '../../shared/avatar.js';
import { isOwn } from '../../shared/is-own.js';
import { formatCost, formatTokens } from '../format.js';
import { remarks } from '../on-demand.js';
import type { PanelContext } from '../panel-context.js';
import { strings } from '../strings.js';
import type { RowState } from './message-row.js';

/** What a row has besides its state. */
interface RowContext {
  content: Node;
  thinking: boolean;
  /** Draws the row again, once code that it needs has arrived. */
  redraw(): void;
}

/** Everything around a message's `content`: who wrote it, what it cost, and how it ended. */
export function renderMessage(
  state: RowState,
  { content, thinking, redraw }: RowContext,
  panel: PanelContext,
): TemplateResult {
  const { message, agent, opensRound, unsaved } = state;
  const { role, status, usage } = message;
  const { t } = panel;
  const own = isOwn(message, panel.store);
  // The person's default name is a word like any other.
  const name = own ? t(message.name) : message.name;
  const details = [
    // As a value, it is kept from reordering the figures beside it in a right-to-left line.
    message.model && t('{name}', message.model),
    formatTokens(usage, t),
    formatCost(usage, t, redraw),
    thinking && t(strings.thinking),
  ];
  const limits = message.cutOff || message.briefing?.trimmed ? remarks.need(redraw)?.describeLimits(message, t) : [];
  const notes = [...(limits ?? []), unsaved && t(strings.save.unsaved)];
  return html`${opensRound ? html`<div class="round" part="round">${t(strings.round, message.round)}</div>` : nothing}
    <article part="message ${role}-message" class="${role} ${status}" aria-label=${name}>
      ${role === 'agent' ? avatar(agent ?? message) : nothing}
      <button class="more quiet" part="actions" aria-haspopup="menu" aria-label=${t(strings.actions)}></button>
      <header class=${own ? 'visually-hidden' : ''}>
        <bdi part="author">${name}</bdi> <small part="details">${details.filter(Boolean).join(' · ')}</small>
      </header>
      ${content}${notes.map((note) => (note ? html`<small class="note" part="note">${note}</small>` : nothing))}
      ${renderEnding(state, panel)}
    </article>`;
}

/** Why a reply is unfinished, in words for the person. Nothing for one that is complete or in progress. */
export function describeEnding({ status, name, error }: Message, { t }: PanelContext): string | undefined {
  if (status === 'stopped') return t(strings.stopped);
  if (status === 'interrupted') return t(strings.interrupted, name);
  return status === 'error' ? t(error) || t(strings.failed, name) : undefined;
}

function renderEnding({ message, unfinished, restrictions }: RowState, panel: PanelContext): unknown {
  const { t } = panel;
  const ending = describeEnding(message, panel);
  if (!ending) return nothing;
  const { retry: noRetry, 'turn-order': noSkip } = restrictions;
  const retry = (): unknown => panel.attempt(() => panel.store.retry());
  const skip = (): unknown => panel.attempt(() => panel.store.skip());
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
