import type { Run } from './types/index.js';

export const DEFAULT_RUN_TURNS = 20;
/** Holds when the only caps are on tokens or cost, which a free or silent backend would never reach. */
const MAX_RUN_TURNS = 1000;

export function turnsLeft({ caps: { turns, rounds, maxTokens, maxCost }, turns: taken }: Run): number {
  const fallback = rounds ? Infinity : maxTokens || maxCost ? MAX_RUN_TURNS : DEFAULT_RUN_TURNS;
  // A mode need never end a round, so a cap on rounds alone is not finite either.
  return (turns ?? Math.min(fallback, (rounds ?? 1) * MAX_RUN_TURNS)) - taken;
}
