import {
  apply,
  branchTo,
  coreProblems,
  countEarlier,
  EMPTY_STATE,
  latestById,
  traitsOf,
  type AgentUpdateEvent,
  type Change,
  type Commit,
  type Effects,
  type Failure,
  type Message,
  type ModeLookup,
  type State,
} from '../core/index.js';
import { Queue } from './queue.js';

/** A change that the authority has not confirmed. */
export interface Pending {
  readonly change: Change;
  /** As of its latest application. */
  readonly effects: Effects;
}

type Entry = { -readonly [Key in keyof Pending]: Pending[Key] };

export interface LedgerHooks {
  modeNamed: ModeLookup;
  readConfirmed(from: number, to: number): Promise<readonly Message[]>;
  onSubmit(): void;
  onShow(): void;
  onEvent(event: AgentUpdateEvent): void;
  /** The change is no longer pending, and was not refused. */
  onDone(change: Change): void;
}

const NO_EFFECTS: Effects = { written: [], events: [], cleared: false };

/** The confirmed state of a conversation, and the pending changes that are shown on top of it. */
export class Ledger {
  /** Work on the confirmed state goes through here, so that none sees it move. */
  readonly queue = new Queue();

  readonly #hooks: LedgerHooks;
  #confirmed = EMPTY_STATE;
  #shown = EMPTY_STATE;
  #pending: readonly Entry[] = [];
  /** Those who have yet to hear how a change went. */
  readonly #awaiting = new Map<Pending, ((refusal?: Failure) => void)[]>();
  #isLoaded = false;

  constructor(hooks: LedgerHooks) {
    this.#hooks = hooks;
  }

  get confirmed(): State {
    return this.#confirmed;
  }

  get shown(): State {
    return this.#shown;
  }

  /** Oldest first. The array is replaced, never changed. */
  get pending(): readonly Pending[] {
    return this.#pending;
  }

  /** Until the stored state is there, a change that seems to do nothing may still matter. */
  get isLoaded(): boolean {
    return this.#isLoaded;
  }

  isAwaited(entry: Pending): boolean {
    return this.#awaiting.has(entry);
  }

  /** Shows the change at once. Resolves when the authority has had its say: with the reason, if it refused. */
  dispatch(change: Change): Promise<Failure | undefined> {
    const { state, ...effects } = apply(this.#shown, change, this.#hooks.modeNamed);
    if (state === this.#shown && this.#isLoaded) return Promise.resolve(undefined);
    return new Promise((answer) => {
      const entry = { change, effects };
      this.#pending = [...this.#pending, entry];
      this.#awaiting.set(entry, [answer]);
      this.#shown = state;
      this.#hooks.onSubmit();
      this.#hooks.onShow();
    });
  }

  /** Resolves once the latest change has been answered. A seed may never be, since a visit alone stores nothing. */
  async untilAnswered(): Promise<void> {
    const last = this.#pending.findLast((entry) => this.isAwaited(entry) && entry.change.type !== 'seed');
    if (last) await new Promise((answer) => this.#awaiting.get(last)?.push(answer));
  }

  /** The records of every branch between two depths, unconfirmed ones included. */
  async readMessages(from: number, to: number): Promise<Message[]> {
    const { messages, cleared } = recordsOf(this.#pending);
    const stored = !cleared && this.#confirmed.head.length > 0 ? await this.#hooks.readConfirmed(from, to) : [];
    const unsaved = messages.filter(({ depth }) => depth >= from && depth < to);
    return latestById([...stored, ...unsaved]);
  }

  /** Adds up to `count` messages to the start of the loaded thread. */
  loadEarlier(count: number): Promise<void> {
    return this.queue.run(async () => {
      const { head, thread } = this.#shown;
      const [first] = thread;
      const [leafId, to] = first ? [first.parentId, first.depth] : [head.leafId, head.length];
      if (to === 0 || count < 1) return;
      const from = Math.max(0, to - count);
      const earlier = branchTo(await this.readMessages(from, to), leafId, from);
      // A change made meanwhile may have moved the thread to another branch.
      const extend = (state: State): State =>
        (state.thread[0] ? state.thread[0].parentId : state.head.leafId) === leafId
          ? { ...state, thread: earlier.concat(state.thread) }
          : state;
      this.#confirmed = extend(this.#confirmed);
      this.#shown = extend(this.#shown);
      this.#hooks.onShow();
    });
  }

  /** Has the loaded thread begin at this depth, or before it. */
  async loadFrom(depth: number): Promise<void> {
    const missing = countEarlier(this.#shown) - Math.max(0, depth);
    if (missing > 0) await this.loadEarlier(missing);
  }

  /** Lets go of all but the latest `count` loaded messages, unless changes are pending. */
  keepLatest(count: number): Promise<void> {
    return this.queue.run(() => {
      if (this.#pending.length > 0) return;
      this.#shown = this.#confirmed = { ...this.#confirmed, thread: this.#confirmed.thread.slice(-count) };
      this.#hooks.onShow();
    });
  }

  // The rest is for the authority.

  /** The oldest pending changes have been taken as they are, and have led to `state`. */
  confirm(entries: readonly Pending[], state: State): void {
    this.#confirmed = state;
    this.#remove(entries);
    this.#hooks.onShow();
    this.#finish(entries);
  }

  /** `state` is what is confirmed now. The changes in `done` need no more showing, and `first` go before the rest. */
  rebase(state: State, done: readonly Pending[] = [], first: readonly Change[] = []): void {
    this.#isLoaded = true;
    this.#confirmed = state;
    this.#remove(done);
    this.#pending = [...first.map((change) => ({ change, effects: NO_EFFECTS })), ...this.#pending];
    this.#replay();
    this.#finish(done);
  }

  /** Rolls changes back, and tells their makers why. `instead` takes their place before anyone sees the state. */
  reject(entries: readonly Pending[], refusal: Failure, instead?: Change): void {
    this.#remove(entries);
    if (instead) {
      this.#pending = [{ change: instead, effects: NO_EFFECTS }, ...this.#pending];
      this.#hooks.onSubmit();
    }
    this.#replay();
    for (const entry of entries) this.#answer(entry, refusal);
  }

  /** Lets the conversation go on with these changes, which stay pending. What is confirmed so far counts as loaded. */
  release(entries: readonly Pending[] = []): void {
    this.#isLoaded = true;
    this.#hooks.onShow();
    for (const entry of entries) this.#answer(entry);
  }

  /** Gives a pending change another id, since the first has been stored and it is to be stored once more. */
  renew(entry: Pending, id: string): void {
    for (const own of this.#pending) if (own === entry) own.change = { ...own.change, id };
  }

  #remove(entries: readonly Pending[]): void {
    const removed = new Set(entries);
    this.#pending = this.#pending.filter((entry) => !removed.has(entry));
  }

  /** Applies the pending changes again, on top of what is confirmed now. */
  #replay(): void {
    // A claim that has not led to a request yet named its speakers from an outdated state, so it is made afresh.
    const outdated = this.#pending.filter((entry) => entry.change.type === 'start' && this.isAwaited(entry));
    this.#remove(outdated);
    let shown = this.#confirmed;
    const overtaken: Pending[] = [];
    for (const entry of this.#pending) {
      if (entry.change.type === 'start') entry.change = { ran: entry.effects.written, ...entry.change };
      const { state, ...effects } = apply(shown, entry.change, this.#hooks.modeNamed);
      if (state === shown && this.isAwaited(entry) && traitsOf(entry.change).branches) overtaken.push(entry);
      shown = state;
      entry.effects = effects;
    }
    this.#shown = shown;
    this.#remove(overtaken);
    for (const entry of outdated) entry.effects = NO_EFFECTS;
    this.#hooks.onShow();
    for (const entry of outdated) this.#answer(entry);
    for (const entry of overtaken) this.#answer(entry, coreProblems.failure('moved-on'));
  }

  #finish(entries: readonly Pending[]): void {
    for (const entry of entries) {
      this.#hooks.onDone(entry.change);
      this.#answer(entry);
    }
  }

  /** Announces what a change did, and lets whoever waits for it go on. */
  #answer(entry: Pending, refusal?: Failure): void {
    const answers = this.#awaiting.get(entry);
    if (!answers) return;
    this.#awaiting.delete(entry);
    if (!refusal) entry.effects.events.forEach(this.#hooks.onEvent);
    for (const answer of answers) answer(refusal);
  }
}

export function recordsOf(entries: readonly Pending[]): Pick<Commit, 'messages' | 'cleared'> {
  const lastClear = entries.findLastIndex(({ effects }) => effects.cleared);
  const latest = new Map<string, Message>();
  for (const { effects } of entries.slice(Math.max(0, lastClear))) {
    for (const message of effects.written) latest.set(message.id, message);
  }
  return { messages: [...latest.values()], cleared: lastClear >= 0 };
}
