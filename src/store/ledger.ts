import {
  apply,
  EMPTY_STATE,
  fileByDepth,
  type AgentUpdateEvent,
  type Change,
  type Commit,
  type ConversationStorage,
  type Effects,
  type Levels,
  type Message,
  type ModeLookup,
  type State,
} from '../core/index.js';

/** A change that the storage has not confirmed. */
export interface Pending {
  change: Change;
  /** As of its latest application. */
  effects: Effects;
  /** Set until whoever made the change has been told how it went. */
  settle?: (refusal?: string) => void;
  /** Refused, but kept on screen because it holds words. */
  refused?: boolean;
}

export interface LedgerHooks {
  modeNamed: ModeLookup;
  onShow(): void;
  onEvent(event: AgentUpdateEvent): void;
}

/** The confirmed state of a conversation, and the pending changes that are shown on top of it. */
export class Ledger {
  confirmed = EMPTY_STATE;
  shown = EMPTY_STATE;
  pending: Pending[] = [];
  /** Until the stored state is there, a change that seems to do nothing may still matter. */
  isLoaded = true;
  storage?: ConversationStorage;
  /** The records of every branch, where there is no storage to keep them. */
  readonly levels: Levels = [];
  /** Writes what is pending. A storage brings its own way. */
  flush = async (): Promise<void> => {
    const { pending, shown } = this;
    if (pending.length === 0) return;
    const { messages, cleared } = recordsOf(pending);
    if (cleared) this.levels.length = 0;
    fileByDepth(this.levels, messages);
    this.confirm(pending, shown);
  };

  #queue: Promise<unknown> = Promise.resolve();
  #isFlushQueued = false;

  constructor(
    readonly id: string,
    readonly hooks: LedgerHooks,
  ) {}

  /** Shows the change at once. Resolves when the storage has had its say: with the reason, if it refused. */
  dispatch(change: Change): Promise<string | undefined> {
    const { state, ...effects } = apply(this.shown, change, this.hooks.modeNamed);
    if (state === this.shown && this.isLoaded) return Promise.resolve(undefined);
    return new Promise((settle) => {
      this.pending.push({ change, effects, settle });
      this.shown = state;
      this.requestFlush();
      this.hooks.onShow();
    });
  }

  requestFlush(): void {
    if (this.#isFlushQueued) return;
    this.#isFlushQueued = true;
    void this.inTurn(() => {
      this.#isFlushQueued = false;
      return this.flush();
    });
  }

  /** Runs storage work one piece at a time, so that none sees `confirmed` move under it. */
  inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => undefined);
    return result;
  }

  confirm(entries: readonly Pending[], state: State): void {
    this.confirmed = state;
    this.drop(entries);
    this.hooks.onShow();
    this.settle(entries);
  }

  drop(entries: readonly Pending[]): void {
    const dropped = new Set(entries);
    this.pending = this.pending.filter((entry) => !dropped.has(entry));
  }

  /** Announces what these changes did, and lets whoever waits for them go on. */
  settle(entries: readonly Pending[]): void {
    for (const entry of entries) {
      const { settle, effects } = entry;
      entry.settle = undefined;
      if (settle) effects.events.forEach(this.hooks.onEvent);
      settle?.();
    }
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
