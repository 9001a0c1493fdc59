import { joinParts, latestRepetition, repetitionOf, type TurnEdits } from '../../core/index.js';
import type { TurnRun } from './turn-run.js';

export { listedCost } from '../../core/prices.js';

const JUDGED_REPLIES = 7;

/** Why a reply has nothing in it, and what to do about that. */
export function explainEmptiness({
  agent: { name },
  speech: {
    facts: { cutOff },
  },
}: TurnRun): string {
  if (cutOff === 'length')
    return `${name} reached the token limit before writing anything. Raise the limit, then retry.`;
  if (cutOff === 'filter') return `The backend's content filter withheld ${name}'s reply. Try other words.`;
  return `${name} sent an empty reply. Retry, or skip to the next agent.`;
}

/** How much the reply repeats, and the health that follows from that where the backend gives no score. */
export function judge({
  conversation,
  message,
  speeches,
  health,
}: TurnRun): Pick<TurnEdits['finish'], 'repetition' | 'health'> {
  const { head, thread } = conversation.state;
  // A whisper is not part of the discussion, and a summary is meant to repeat it.
  if (message.audience || message.summary) return {};
  const repetition = repetitionOf(joinParts(speeches.at(-1)?.parts ?? [], 'text'), thread);
  const standing = health ?? head.stats.health;
  if (repetition === undefined || (standing && !standing.local)) return { repetition };
  const shares = [...latestRepetition(thread, JUDGED_REPLIES - 1), repetition];
  const score = Math.round(100 * (1 - shares.reduce((sum, share) => sum + share) / shares.length));
  return { repetition, health: { score, local: true } };
}
