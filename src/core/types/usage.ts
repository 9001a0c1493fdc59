export interface Usage {
  /** Cached tokens included. */
  inputTokens: number;
  outputTokens: number;
  cachedTokens?: number;
  /** In dollars, or `null` when unknown. */
  cost: number | null;
  /** Set when `cost` leaves out calls whose cost is unknown, so the truth is "at least" that. */
  partial?: true;
}

/** Dollars per million tokens, by exact model id. */
export type Prices = Readonly<
  Record<string, { input: number; output: number; cachedInput?: number; cacheWrite?: number }>
>;
