import { html } from 'lit';
import { isPublic, messagesOf, optionsOf, ruleOf } from '../../../core/index.js';
import { allows, isOwn, singleClick } from '../../../elements/index.js';
import type { Panel } from '../../../setup/index.js';
import { cutShortBy } from './lines.js';
import { strings } from './strings.js';

/** Once something has been written after its ballots, a vote cannot go on. This spares typing it again. */
export function renderVoteAgain(panel: Panel): unknown {
  const { store, attempt, t } = panel;
  const messages = store.$messages.get();
  const handovers = store.$handovers.get();
  const at = handovers.findLastIndex(({ interrupted }) => interrupted);
  const [takeover, handBack] = [handovers[at], handovers[at + 1]];
  const depth = messages.at(-1)?.depth ?? 0;
  const isJustBack = takeover && handBack && takeover.depth <= depth && depth < handBack.depth;
  const procedure = isJustBack ? cutShortBy(panel, takeover)?.procedure : undefined;
  if (procedure?.mode !== 'decide') return undefined;
  const [first] = messagesOf(procedure, messages);
  // In the Decide mode the vote starts only after its question.
  const question = first?.phase ? messages.find((each) => each.depth === first.depth - 1 && isPublic(each)) : first;
  if (question?.role !== 'user' || !isOwn(question, store)) return undefined;
  const asked = { options: optionsOf(procedure.settings), rule: ruleOf(procedure.settings) };
  if (!allows(panel, { type: 'decide', question: question.text, ...asked })) return undefined;
  const vote = (): unknown => {
    // The button goes once the question is posted.
    panel.composer.focus();
    return attempt(() => store.decide(question.text, asked));
  };
  return html`<div class="vote-again actions">
    <button part="retry" @click=${singleClick(vote)}>${t(strings.voteAgain)}</button>
  </div>`;
}
