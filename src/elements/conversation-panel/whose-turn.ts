import type { Panel } from '../../setup/index.js';
import { strings } from './strings.js';

const NAMES_SHOWN = 3;

/** Names the agents who answer next. Empty if there are none, and in the views that do not speak of turns. */
export function describeNext(ids: readonly string[], { store, t, view }: Panel): string {
  if (view !== 'full') return '';
  const agents = store.$agents.get();
  const names = ids.flatMap((id) => agents.find((agent) => agent.id === id)?.name ?? []);
  if (names.length > NAMES_SHOWN) names.splice(NAMES_SHOWN, Infinity, '…');
  return names.length ? t(strings.next, names) : '';
}

/** Who answers if the composer's button is pressed now. */
export function describeHint(panel: Panel): string {
  const { store, read } = panel;
  for (const $source of [store.$floor, store.$settings, store.$agents]) read<unknown>($source);
  const { nextIds, undecided } = store.whoIsNext(read(store.$draft));
  return undecided ? '' : describeNext(nextIds, panel);
}
