import type { Usage } from '../../core/types.js';
import { strings } from './strings.js';

/** Empty when the backend reported no tokens. */
export function formatTokens(usage: Usage | undefined): string {
  const count = usage ? usage.inputTokens + usage.outputTokens : 0;
  return count ? strings.tokens(count.toLocaleString()) : '';
}

/** Empty when the cost is unknown. However small a cost is, it never rounds to $0. */
export function formatCost(usage: Usage | undefined): string {
  if (!usage || usage.cost === null) return '';
  const { cost, partial } = usage;
  // Zero is a price only where tokens were spent and all of them were priced.
  if (cost === 0 && (partial || !formatTokens(usage))) return '';
  const digits =
    cost > 0 && cost < 0.01 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: cost < 1 ? 4 : 2 };
  const amount = cost.toLocaleString(undefined, { style: 'currency', currency: 'USD', ...digits });
  return partial ? strings.atLeast(amount) : amount;
}
