import type { Briefing } from '../types/index.js';

/** Fewer tokens than this are no sign of a full context: none in use is that small. */
const LEAST_CONTEXT = 1500;
/** No model counts more than this many tokens for one that we estimate. */
const MOST_PER_ESTIMATED = 6;
/** Less growth than this could be hidden by a changed cue. */
const LEAST_GROWTH_WORDS = 20;
const WORDS_PER_TOKEN = 0.75;
/** Leaves some of the context for the reply. */
const PROMPT_SHARE = 0.9;

/** Whether the second prompt is the first with more messages at its end. */
function isExtension(before: Briefing, now: Briefing): boolean {
  const isSameStart = before.instructions === now.instructions && before.pictures === now.pictures;
  return (
    isSameStart &&
    before.ranges.every(([from, to], index) => {
      const [fromNow, toNow = 0] = now.ranges[index] ?? [];
      return from === fromNow && to <= toNow;
    })
  );
}

/** A full context gives the same count each time, and so does a backend that only pretends to count. */
function isMadeUp(counted: number, countedBefore: number): boolean {
  return counted === countedBefore && counted % 512 > 1 && counted % 512 < 511;
}

/**
 * Ollama answers a prompt that is too long from a part of it, and only its count of tokens tells: that is less than the
 * prompt has words, or it did not grow with the prompt. If so, this gives a size that fits, in estimated tokens.
 * `before` is the agent's last request to the same model.
 */
export function sizeBelowSilentCut(now: Briefing, before?: Briefing): number | undefined {
  const { tokens = 0, words = 0, counted = 0 } = now.size ?? {};
  if (counted < LEAST_CONTEXT || counted > tokens * MOST_PER_ESTIMATED) return undefined;
  if (counted < words) return Math.floor((PROMPT_SHARE * tokens * counted * WORDS_PER_TOKEN) / words);

  const earlier = before && isExtension(before, now) ? before.size : undefined;
  if (!earlier?.counted || isMadeUp(counted, earlier.counted)) return undefined;
  const growth = words - earlier.words;
  const wasCut = growth >= LEAST_GROWTH_WORDS && counted - earlier.counted < growth / 2;
  return wasCut ? Math.floor(PROMPT_SHARE * earlier.tokens) : undefined;
}
