import { latestRepetition, repetitionOf, type Health, type Message, type State } from '../../core/index.js';

const JUDGED_REPLIES = 7;

/** How much a reply repeats, and the health that follows from that where the backend has given no `score`. */
export function healthAfter(
  { head, thread }: State,
  { audience, summary, phase, text }: Pick<Message, 'audience' | 'summary' | 'phase' | 'text'>,
  score: Health | undefined,
): { repetition?: number; health?: Health } {
  // A whisper is not part of the discussion, a summary is meant to repeat it, and ballots may well agree.
  if (audience || summary || phase?.mayAbstain) return {};
  const repetition = repetitionOf(text, thread);
  const standing = score ?? head.stats.health;
  if (repetition === undefined || (standing && !standing.local)) return { repetition };
  const shares = [...latestRepetition(thread, JUDGED_REPLIES - 1), repetition];
  const mean = shares.reduce((sum, share) => sum + share) / shares.length;
  return { repetition, health: { score: Math.round(100 * (1 - mean)), local: true } };
}
