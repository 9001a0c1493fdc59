import { FORMAT, traitsOf, type Commit, type Head, type State } from '../../core/index.js';
import { recordsOf, type Pending } from '../../store/index.js';

const KEPT_CHANGE_IDS = 100;
const KEPT_WRITES = 16;

/** The write that takes the confirmed head to `state`, which `entries` lead to. */
export function commitOf({ revision, changeIds, writes }: Head, entries: readonly Pending[], state: State): Commit {
  const { messages, cleared } = recordsOf(entries);
  const changes = entries.map(({ change }) => change);
  const events = entries.flatMap(({ effects }) => effects.events);
  const from = cleared ? 0 : messages.reduce((least, { depth }) => Math.min(least, depth), Infinity);
  // Applying these twice does no harm, and they would crowd the others out.
  const ids = changes.filter((change) => !traitsOf(change).isIdempotent).map(({ id }) => id);
  const head = {
    ...state.head,
    format: FORMAT,
    revision: revision + 1,
    changeIds: [...changeIds, ...ids].slice(-Math.max(KEPT_CHANGE_IDS, ids.length)),
    writes: [...writes, { revision: revision + 1, from: from < Infinity ? from : undefined, events }].slice(
      -KEPT_WRITES,
    ),
  };
  return { head, messages, cleared, changes };
}
