import { MIN_RANKERS, ruleOf, type Ballot, type PlanContext, type TurnPlan } from '../../core/index.js';
import { ballotOf, namesIn, rankingSchema, replyOf } from './ballots.js';
import { countRankings } from './count.js';
import { decisionAfter } from './result.js';

/** The next step of a decision without options: blind answers, a ranking of each other's, and then the decision. */
export function planRanking({ phases, settings }: PlanContext, voterIds: readonly string[]): TurnPlan {
  const [first, review] = ['answer', 'ranking'].map((name) => phases.find((phase) => phase.name === name));
  const step = { folded: true, mayAbstain: true, continues: true };
  if (!first) {
    const task = 'Give your own complete answer to the latest question. Do not say who you are.';
    const heading = '{count} answers, given without seeing each other';
    return { ...step, name: 'answer', heading, speakers: voterIds, sees: 'nobody', task };
  }

  const answers = first.replies.filter(({ status, excluded }) => status === 'complete' && !excluded);
  const authorIds = answers.map(({ agentId = '' }) => agentId);
  const speakers = voterIds.filter((id) => authorIds.includes(id));
  if (!review && answers.length >= MIN_RANKERS && speakers.length > 0) {
    return {
      ...step,
      name: 'ranking',
      heading: '{count} rankings, after reading the others without names',
      speakers,
      sees: 'anonymous',
      hidesOwn: true,
      output: rankingSchema(answers.length - 1),
      task: 'The answers above were given independently to the latest question. Rank all of them, the most correct and useful first, and give your reason in a few sentences. Length and confidence count for nothing.',
    };
  }

  const failureOf = (id: string): string => replyOf(id, first)?.error ?? '';
  const ballots = first.askedIds.map((id): Ballot => {
    if (answers.length < MIN_RANKERS && authorIds.includes(id))
      return { agentId: id, choice: null, reason: 'Too few answers came in to rank them.', unasked: true };
    const ranking = replyOf(id, review);
    return ranking ? ballotOf(id, ranking) : { agentId: id, choice: null, reason: failureOf(id) };
  });
  const count = countRankings(authorIds, ballots, ruleOf(settings));
  const winner = answers.find(({ agentId }) => agentId === count.choice);
  const rest = { firstTally: {}, changed: [], ballots, names: namesIn(phases), ...(winner && { answer: winner.text }) };
  return { speakers: [], result: decisionAfter(phases, { ...count, ...rest }) };
}
