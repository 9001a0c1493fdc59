import type { Usage } from '../../../core/index.js';
import { isolate, type Translate } from '../../../language/index.js';
import { strings } from '../strings.js';

const RIGHT_TO_LEFT_MARK = '\u200f';

/** Empty when the backend reported no tokens. */
export function formatTokens(usage: Usage | undefined, t: Translate): string {
  const count = usage ? usage.inputTokens + usage.outputTokens : 0;
  const cached = usage?.cachedTokens ?? 0;
  return count ? t(cached ? strings.cachedTokens : strings.tokens, count, cached) : '';
}

/** Empty when the cost is unknown. However small one is, it never rounds to $0. */
export function formatCost(usage: Usage | undefined, t: Translate): string {
  if (!usage) return '';
  const { cost, partial, inputTokens, outputTokens } = usage;
  // Zero is a price only where tokens were spent and all of them were priced.
  if (cost === null || (cost === 0 && (partial || inputTokens + outputTokens === 0))) return '';
  const digits =
    cost > 0 && cost < 0.01 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: cost < 1 ? 4 : 2 };
  const written = cost.toLocaleString(t.locale, { style: 'currency', currency: 'USD', ...digits });
  // Arabic's "US$" would be shown as "$US".
  const amount = written.includes(RIGHT_TO_LEFT_MARK) ? written.replace('US$', isolate) : written;
  return partial ? t(strings.atLeast, amount) : amount;
}
