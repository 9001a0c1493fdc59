export interface BackOff {
  firstMs: number;
  longestMs: number;
}

/** The wait after so many earlier failures. It doubles, and varies so that clients do not all come back together. */
export function backOff(earlierFailures: number, { firstMs, longestMs }: BackOff): number {
  return Math.min(longestMs, firstMs * 2 ** earlierFailures) * (0.75 + Math.random() / 4);
}
