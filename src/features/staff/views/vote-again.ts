import { html } from 'lit';
import { messagesOf, optionsOf, ruleOf } from '../../../core/index.js';
import { allows, isOwn, singleClick } from '../../../elements/index.js';
import type { Panel } from '../../../setup/index.js';
import { cutShortBy } from './lines.js';
import { strings } from './strings.js';

/** Once something has been written after its ballots, a vote cannot go on. This spares typing it again. */
export function renderVoteAgain(panel: Panel): unknown {
  const { store, attempt, t } = panel;
  const messages = store.$messages.get();
  const [takeover, handBack] = store.$handovers.get().slice(-2);
  const depth = messages.at(-1)?.depth ?? 0;
  const isJustBack = takeover && handBack && takeover.depth <= depth && depth < handBack.depth;
  const procedure = isJustBack ? cutShortBy(panel, takeover)?.procedure : undefined;
  const question = procedure && messagesOf(procedure, messages)[0];
  if (!procedure || question?.role !== 'user' || !isOwn(question, store)) return undefined;
  const asked = { options: optionsOf(procedure.settings), rule: ruleOf(procedure.settings) };
  if (!allows(panel, { type: 'decide', question: question.text, ...asked })) return undefined;
  const vote = (): unknown => {
    // The button goes once the question is posted.
    panel.composer.focus();
    return attempt(() => store.decide(question.text, asked));
  };
  return html`<div class="staff actions">
    <button part="retry" @click=${singleClick(vote)}>${t(strings.voteAgain)}</button>
  </div>`;
}
