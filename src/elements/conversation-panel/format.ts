import type { Usage } from '../../core/types.js';
import { remarks } from './on-demand.js';
import { strings } from './strings.js';

/** Empty when the backend reported no tokens. */
export function formatTokens(usage: Usage | undefined): string {
  const count = usage ? usage.inputTokens + usage.outputTokens : 0;
  return count ? strings.tokens(count.toLocaleString(), usage?.cachedTokens?.toLocaleString()) : '';
}

/** Empty when the cost is unknown. The first known one loads the code that writes it, and then calls `redraw`. */
export function formatCost(usage: Usage | undefined, redraw: () => void): string {
  if (!usage || usage.cost === null) return '';
  return remarks.need(redraw)?.formatPrice(usage) ?? '';
}
