import type { Prices } from './types/index.js';
import type { ReportedUsage } from './usage.js';

/** What Anthropic's five-minute cache charges for a write, against the price of input. */
const CACHE_WRITE_FACTOR = 1.25;

/** What a request costs at the price of exactly the model that answered, if that price is known. */
export function listedCost(reported: ReportedUsage, askedModel = '', prices: Prices = {}): number | undefined {
  const {
    inputTokens = 0,
    outputTokens = 0,
    cachedTokens = 0,
    cacheWriteTokens = 0,
    model: answered = askedModel,
  } = reported;
  // Asked for "gpt-4o", a backend answers as "gpt-4o-2024-08-06".
  const isDatedName = !Object.hasOwn(prices, answered) && answered.replace(/-\d{4}-?\d\d-?\d\d$/, '') === askedModel;
  const model = isDatedName ? askedModel : answered;
  const price = Object.hasOwn(prices, model) && inputTokens + outputTokens > 0 ? prices[model] : undefined;
  const listed =
    price &&
    ((inputTokens - cachedTokens - cacheWriteTokens) * price.input +
      cacheWriteTokens * (price.cacheWrite ?? price.input * CACHE_WRITE_FACTOR) +
      cachedTokens * (price.cachedInput ?? price.input) +
      outputTokens * price.output) /
      1e6;
  return Number.isFinite(listed) ? listed : undefined;
}
