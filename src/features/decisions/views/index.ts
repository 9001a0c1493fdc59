import { html, type TemplateResult } from 'lit';
import { DECISION_PART, type Decision } from '../../../core/index.js';
import { adoptStyles, singleClick } from '../../../elements/index.js';
import type { Panel, Places } from '../../../setup/index.js';
import { renderCard } from './card.js';
import { strings } from './strings.js';
import { styles } from './styles.js';

export { editOptions, putToVote } from './dialogs.js';

/** For a part that a page or a backend made, which need not have more than a choice and a tally. */
const BLANK = { tally: {}, firstTally: {}, dissent: [], changed: [], ballots: [], names: {} };

export function renderResult(panel: Panel, { part, message }: Places['data']): TemplateResult {
  adoptStyles(panel.root, styles);
  if (part.name === DECISION_PART) return renderCard({ ...BLANK, ...(part.data as Decision) }, panel);
  return renderVerdictRequest(panel, message.id, (part.data as { options: string[] }).options);
}

/** The person answers by naming a side, so the buttons only spare the typing. */
function renderVerdictRequest(panel: Panel, messageId: string, sides: readonly string[]): TemplateResult {
  const { store, attempt, t, view } = panel;
  const isOpen = (): boolean => store.$messages.get().at(-1)?.id === messageId && store.$mode.get() === 'debate';
  const choose = async (side: string): Promise<void> => {
    const sent = isOpen() && attempt(() => store.send(side, { to: null }));
    panel.composer.focus();
    panel.redrawMessage(messageId);
    await sent;
  };
  const buttons = sides.map((side) => html`<button @click=${singleClick(() => choose(side))}>${side}</button>`);
  const isOffered = isOpen() && view !== 'transcript' && !store.$refusals.get().send;
  return html`<div class="decision" part="decision" role="group" aria-label=${t(strings.whoWon)}>
    <p class="choice-made">${t(strings.whoWon)}</p>
    ${isOffered ? html`<div class="actions">${buttons}</div>` : html`<small>${t('{sides}', sides)}</small>`}
  </div>`;
}
