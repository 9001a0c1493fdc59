import { ruleOf, type Ballot, type Decision, type PlanContext, type TurnPlan } from '../../core/index.js';
import { ballotOf, namesIn, replyOf, voteSchema } from './ballots.js';
import { countVotes, tallyOf } from './count.js';
import { decisionAfter } from './result.js';

interface Vote extends Pick<Decision, 'by'> {
  voterIds: readonly string[];
  options: readonly string[];
  /** What is put to the voters, ahead of the options. */
  question: string;
  /** For the first vote alone, so it may hold names. */
  background?: string;
}

/** The next step of a vote on options: a blind one, a second one if that is split, and then the decision. */
export function planVote(
  { phases, settings }: PlanContext,
  { voterIds, options, question, background = '', by }: Vote,
): TurnPlan {
  const [first, second] = ['vote', 'second-vote'].map((name) => phases.find((phase) => phase.name === name));
  const choose = `Choose exactly one of these options, and give your reason in a few sentences: ${JSON.stringify(options)}`;
  const ballot = { output: voteSchema(options), folded: true, mayAbstain: true, continues: true };
  if (!first) {
    const heading = voterIds.length > 1 ? '{count} answers, given without seeing each other' : 'One vote';
    return { ...ballot, name: 'vote', heading, speakers: voterIds, task: `${background} ${question} ${choose}`.trim() };
  }

  const ballotsIn = (phase = first): Ballot[] => first.askedIds.map((id) => ballotOf(id, replyOf(id, phase)));
  const firstBallots = ballotsIn(first);
  const isSplit = new Set(firstBallots.flatMap(({ choice }) => choice ?? [])).size > 1;
  const speakers = voterIds.filter((id) => first.askedIds.includes(id));
  if (isSplit && !second && speakers.length > 0) {
    return {
      ...ballot,
      name: 'second-vote',
      heading: '{count} second votes, after reading the others without names',
      speakers,
      sees: 'anonymous',
      task: `${question} The answers above were given independently. Weigh their reasons, not how often each is given, and choose for the last time. ${choose}`,
    };
  }

  const ballots = ballotsIn(second);
  const changed = ballots.filter(({ choice }, index) => {
    const before = firstBallots[index]?.choice;
    return choice !== null && before !== null && choice !== before;
  });
  const result = decisionAfter(phases, {
    ...countVotes(options, ballots, ruleOf(settings)),
    options,
    firstTally: tallyOf(options, firstBallots),
    changed: changed.map(({ agentId }) => agentId),
    ballots,
    ...(second && { firstBallots }),
    ...(by && { by }),
    names: namesIn(phases),
  });
  return { speakers: [], result };
}
