import type { Usage } from './types/index.js';

export const NO_USAGE: Usage = { inputTokens: 0, outputTokens: 0, cost: null };

/** A call of which nothing is known, not even that it was free. */
const UNKNOWN: Usage = { ...NO_USAGE, partial: true };

export function tokensOf({ inputTokens, outputTokens }: Usage): number {
  return inputTokens + outputTokens;
}

function hasUnknownCost(usage: Usage): boolean {
  return usage.partial ?? (usage.cost === null && tokensOf(usage) > 0);
}

export function addUsage(first: Usage, second: Usage): Usage {
  const cost = first.cost === null && second.cost === null ? null : (first.cost ?? 0) + (second.cost ?? 0);
  const sum: Usage = {
    inputTokens: first.inputTokens + second.inputTokens,
    outputTokens: first.outputTokens + second.outputTokens,
    cost,
  };
  const cachedTokens = (first.cachedTokens ?? 0) + (second.cachedTokens ?? 0);
  if (cachedTokens > 0) sum.cachedTokens = cachedTokens;
  if (hasUnknownCost(first) || hasUnknownCost(second)) sum.partial = true;
  return sum;
}

/** The usage as people are shown it: "at least" says nothing while no cost at all is known. */
export function shownUsage(usage: Usage): Usage {
  const { partial, ...rest } = usage;
  return partial && usage.cost === null ? rest : usage;
}

export type ReportedUsage = Partial<
  Record<'inputTokens' | 'outputTokens' | 'cachedTokens' | 'cacheWriteTokens' | 'cost', number>
> & {
  model?: string;
};

/** The fields of a usage event that say something. Backends send nulls, and numbers as strings. */
export function reportedIn({ model, ...amounts }: ReportedUsage): ReportedUsage {
  const numbers = Object.entries(amounts).map(([key, value]) => [key, parseFloat(`${value}`)] as const);
  return {
    ...Object.fromEntries(numbers.filter(([, value]) => value >= 0 && value < Infinity)),
    ...(model && { model }),
  };
}

/** One request's usage. Its cost is the backend's, or else the `listed` one. */
export function usageOf(reported: ReportedUsage, listed?: number): Usage {
  const cost = reported.cost ?? listed ?? null;
  return addUsage(cost === null ? UNKNOWN : NO_USAGE, { ...NO_USAGE, ...reported, cost });
}
