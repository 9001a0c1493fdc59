import type { Usage } from '../../core/index.js';
import type { Translate } from '../../language/index.js';
import { remarks } from './on-demand.js';
import { strings } from './strings.js';

/** Empty when the backend reported no tokens. */
export function formatTokens(usage: Usage | undefined, t: Translate): string {
  const count = usage ? usage.inputTokens + usage.outputTokens : 0;
  const cached = usage?.cachedTokens ?? 0;
  return count ? t(cached ? strings.cachedTokens : strings.tokens, count, cached) : '';
}

/** Empty when the cost is unknown. The first known one loads the code that writes it, and then calls `redraw`. */
export function formatCost(usage: Usage | undefined, t: Translate, redraw: () => void): string {
  if (!usage || usage.cost === null) return '';
  return remarks.need(redraw)?.formatPrice(usage, t) ?? '';
}
