import { sleep } from './waiting.js';

export interface RateLimit {
  /** How many requests may start at once. */
  burst: number;
  /** How fast that allowance comes back. */
  perSecond: number;
}

/** A token bucket. The function that it returns resolves when the next request may start. */
export function rateLimiter({ burst, perSecond }: RateLimit): (signal: AbortSignal) => Promise<void> {
  if (!(burst >= 1 && perSecond > 0)) throw new RangeError('"rateLimit" needs a positive "burst" and "perSecond".');
  let allowance = burst;
  let countedAt = performance.now();
  return async (signal) => {
    for (;;) {
      const now = performance.now();
      allowance = Math.min(burst, allowance + ((now - countedAt) / 1000) * perSecond);
      countedAt = now;
      if (allowance >= 1) return void allowance--;
      await sleep(((1 - allowance) / perSecond) * 1000, signal);
    }
  };
}
