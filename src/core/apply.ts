import type { Change } from './changes.js';
import type { ChatModeHandler } from './modes/mode.js';
import { requestRules } from './rules/requests.js';
import { rosterRules } from './rules/roster.js';
import { seed } from './rules/seed.js';
import { turnRules } from './rules/turns.js';
import type { Draft, Effects, State } from './state.js';
import type { Head } from './types.js';

/** Gives round robin for a name that it does not know. */
export type ModeLookup = (name: string) => ChatModeHandler;

/** Pure code that the rules use, and that is not always there from the start. */
export interface Lookups extends Pick<Draft, 'mentionedIds'> {
  modeNamed: ModeLookup;
}

/** Rules by type of change. Those that a plain conversation never needs load on demand, and are passed in. */
export type RuleBook = Readonly<Record<string, (draft: Draft, edit: never) => void>>;

const EVERYDAY_RULES: RuleBook = { seed, ...rosterRules, ...requestRules, ...turnRules };

/** Pure and total. A change that no longer makes sense gives back the same `state`. */
export function apply(
  state: State,
  change: Change,
  { modeNamed, mentionedIds }: Lookups,
  rules = EVERYDAY_RULES,
): Effects & { state: State } {
  const draft: Draft = {
    head: { ...state.head },
    thread: state.thread,
    written: [],
    cleared: false,
    events: [],
    stamp: change,
    mentionedIds,
    get mode() {
      return modeNamed(this.head.mode);
    },
  };
  rules[change.type]?.(draft, change as never);

  const { head, thread, written, cleared, events } = draft;
  const keys = Object.keys(head) as (keyof Head)[];
  const isSame = !cleared && thread === state.thread && keys.every((key) => head[key] === state.head[key]);
  if (!isSame && (cleared || written.length > 0 || !head.updatedAt)) head.updatedAt = change.at;
  return { state: isSame ? state : { head, thread }, written, cleared, events };
}
