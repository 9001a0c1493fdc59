import {
  sideOf,
  distinctOptions,
  foldName,
  idsOf,
  coreProblems,
  unmutedOf,
  VERDICT_REQUEST_PART,
  type PlanResult,
  type PlanContext,
  type TurnPlan,
} from '../../core/index.js';
import { decisionAfter } from './result.js';
import { planVote } from './vote.js';

const SPEECHES = [
  {
    name: 'opening',
    heading: 'Opening',
    sees: 'nobody',
    task: 'Open the debate on the latest question with the strongest case for your side.',
  },
  {
    name: 'rebuttal',
    heading: 'Rebuttal',
    inOrder: true,
    task: 'Give your rebuttal: answer the best points that were made against your side.',
  },
  {
    name: 'closing',
    heading: 'Closing',
    inOrder: true,
    task: 'Give your closing statement: say briefly why your side has won, and bring up nothing new.',
  },
] as const;

function sideAmong(sides: readonly string[], text = ''): string | undefined {
  const bare = (words: string): string =>
    foldName(words)
      .trim()
      .replace(/[.!。]$/, '');
  return sides.find((side) => bare(side) === bare(text));
}

function whoArgued([opening]: PlanContext['phases']): string {
  return `${opening?.replies.map((reply) => `${reply.name} argued ${JSON.stringify(sideOf(reply))}`).join(', ')}.`;
}

/** The person has been asked which side won, and has named one. */
function personsVerdict({ answered, messages }: PlanContext): PlanResult | undefined {
  if (answered?.name !== VERDICT_REQUEST_PART) return undefined;
  const { options } = answered.data as { options: string[] };
  const choice = sideAmong(options, messages.at(-1)?.text);
  if (!choice) return undefined;
  const tally = Object.fromEntries(options.map((side) => [side, Number(side === choice)]));
  const noBallots = { ballots: [], dissent: [], changed: [], names: {} };
  return decisionAfter([], {
    choice,
    outcome: 'decided',
    by: 'person',
    options,
    tally,
    firstTally: tally,
    ...noBallots,
  });
}

export function planDebate(context: PlanContext): TurnPlan {
  const verdict = personsVerdict(context);
  if (verdict) return { speakers: [], result: verdict };

  const { agents, phases } = context;
  const present = unmutedOf(agents);
  const named = distinctOptions(present.map(({ side = '' }) => side));
  // Once the debate has begun, nobody changes sides or goes from the floor to the bench.
  const sides =
    phases[0]?.replies[0]?.phase?.sides ??
    Object.fromEntries(present.flatMap(({ id, side }) => (side?.trim() ? [[id, sideAmong(named, side) ?? side]] : [])));
  const options = distinctOptions(Object.values(sides));
  if (options.length < 2) return { speakers: [], refusal: coreProblems.failure('too-few-sides') };

  const debaterIds = idsOf(present).filter((id) => Object.hasOwn(sides, id));
  const speech = SPEECHES[phases.length];
  if (speech && debaterIds.length > 0) {
    return { ...speech, sides, speakers: phases.length % 2 ? debaterIds.toReversed() : debaterIds, continues: true };
  }

  const voterIds = idsOf(present.filter(({ id, side }) => !side?.trim() && !Object.hasOwn(sides, id)));
  if (voterIds.length > 0 || phases.length > SPEECHES.length) {
    const question = 'You judge this debate. Which side argued better? Leave your own opinion out of it.';
    return planVote(context, { voterIds, options, question, by: 'judges', background: whoArgued(phases) });
  }
  const text = `Which side won? ${options.join(', ')}`;
  return { speakers: [], result: { name: VERDICT_REQUEST_PART, heading: 'Decision', data: { options }, text } };
}
