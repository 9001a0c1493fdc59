import { countDeleted } from './branch.js';
import { KINDS, type Change } from './changes.js';
import type { ChatModeHandler } from './modes/mode.js';
import { trackOrigins } from './origins.js';
import type { Draft, Effects, State } from './state.js';
import type { Head } from './types/index.js';

/** Gives round robin for a name that it does not know. */
export type ModeLookup = (name: string) => ChatModeHandler;

/** Pure and total. A change that no longer makes sense gives back the same `state`. */
export function apply(state: State, change: Change, modeNamed: ModeLookup): Effects & { state: State } {
  const draft: Draft = {
    head: { ...state.head },
    thread: state.thread,
    written: [],
    cleared: false,
    events: [],
    stamp: change,
    get mode() {
      return modeNamed(this.head.mode);
    },
  };
  KINDS[change.type].apply(draft, change as never);

  const { head, thread, written, cleared, events } = draft;
  // What is edited, deleted or excluded must not live on in the summary.
  const { memory } = head;
  if (memory && KINDS[change.type].control === 'past' && written.some(({ depth }) => depth < memory.until))
    head.memory = undefined;
  const keys = Object.keys(head) as (keyof Head)[];
  const isSame = !cleared && thread === state.thread && keys.every((key) => head[key] === state.head[key]);
  if (head.hasDeleted && !cleared && thread !== state.thread) {
    head.deletedCount = Math.max(0, (head.deletedCount ?? 0) + countDeleted(thread) - countDeleted(state.thread));
  }
  if (!isSame) trackOrigins(head, change);
  if (!isSame && (cleared || written.length > 0 || !head.updatedAt)) head.updatedAt = change.at;
  return { state: isSame ? state : { head, thread }, written, cleared, events };
}
