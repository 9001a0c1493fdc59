import type { PanelContext } from './panel-context.js';
import { strings } from './strings.js';

const NAMES_SHOWN = 3;

/** Names the agents who answer next. Empty if there are none. */
export function describeNext(ids: readonly string[], { store, t }: PanelContext): string {
  const agents = store.$agents.get();
  const names = ids.slice(0, NAMES_SHOWN).map((id) => agents.find((agent) => agent.id === id)?.name as string);
  if (ids.length > NAMES_SHOWN) names.push('…');
  return names.length ? t(strings.next, names) : '';
}
