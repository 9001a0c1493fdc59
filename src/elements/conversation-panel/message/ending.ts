import { html, nothing, type TemplateResult } from 'lit';
import type { Message } from '../../../core/index.js';
import type { Panel } from '../../../setup/index.js';
import { explain } from '../explain.js';
import { allows } from '../kit/offer.js';
import { strings } from '../strings.js';
import type { RowState } from './row-state.js';

/** Why a reply is unfinished, in words for the person. Nothing for one that is complete or in progress. */
export function describeEnding({ status, name, error, problem }: Message, panel: Panel): string | undefined {
  const { t } = panel;
  if (status === 'stopped') return t(strings.stopped);
  if (status === 'interrupted') return t(strings.interrupted, name);
  if (status !== 'error') return undefined;
  // The reader of a transcript cannot try again.
  if (!error || panel.view === 'transcript') return t(strings.failed, name);
  return explain(panel, { error, problem }, strings.forVisitors.failed);
}

export function renderNotes({ message, unsaved }: RowState, { t, view }: Panel): TemplateResult[] {
  const { cutOff, briefing, name } = message;
  const notes = [
    cutOff && t(view === 'full' ? strings.cutOff[cutOff] : strings.forVisitors.cutOff),
    briefing?.trimmed && view === 'full' && t(strings.trimmed, name),
    unsaved && t(strings.save.unsaved),
  ];
  return notes.filter(Boolean).map((note) => html`<small class="note" part="note">${note}</small>`);
}

export function renderEnding({ message, unfinished }: RowState, panel: Panel): unknown {
  const ending = describeEnding(message, panel);
  if (!ending) return nothing;
  const failed = message.status !== 'stopped';
  return html`<div class=${failed ? 'alert' : 'note'} part=${failed ? 'error' : 'note'}>
    ${ending}${unfinished && panel.view !== 'transcript' ? renderWaysOn(message, panel) : nothing}
  </div>`;
}

function renderWaysOn({ id, name }: Message, panel: Panel): unknown {
  const { store, attempt, t, view } = panel;
  const canRetry = allows(panel, { type: 'retry', messageIds: [id] });
  const canSkip = view === 'full' && allows(panel, { type: 'skip', messageId: id });
  if (!canRetry && !canSkip) return nothing;
  const retry = html`<button part="retry" class="primary" @click=${() => attempt(() => store.retry())}>
    ${t(strings.retry)}
  </button>`;
  const skip = html`<button part="skip" @click=${() => attempt(() => store.skip(id))}>
    ${t(strings.skip, name)}
  </button>`;
  return html`<div class="actions">${canRetry ? retry : nothing}${canSkip ? skip : nothing}</div>`;
}
