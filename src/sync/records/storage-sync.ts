import {
  traitsOf,
  type AgentUpdateEvent,
  type ConversationStorage,
  type State,
  type WriteResult,
} from '../../core/index.js';
import { contained, describeError, type Conversation, type Ledger, type Pending } from '../../store/index.js';
import { commitOf } from './commit.js';
import { dropSupersededProgress, protectWhatHasHappened, replay } from './pending.js';
import { readStored } from './read-stored.js';
import { Writer } from './writer.js';

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 10_000;
const MAX_CONFLICTS = 50;
const REMEMBERED_EVENTS = 4000;

/** Keeps a ledger and a storage in step: writes, catches up with others, and retries. */
export class StorageSync {
  /** Called after each write of ours. */
  onStored?: () => void;

  readonly #conversation: Conversation;
  readonly #ledger: Ledger;
  readonly #storage: ConversationStorage;
  /** Whether a change waits for a failing storage, instead of going on without it. */
  readonly #isStrict: boolean;
  readonly #writer: Writer;
  readonly #announced = new Set<string>();
  #failures = 0;
  #retryTimer?: ReturnType<typeof setTimeout>;
  #isStale = true;
  #hasRead = false;

  constructor(conversation: Conversation, storage: ConversationStorage, isStrict: boolean) {
    this.#storage = storage;
    this.#conversation = conversation;
    this.#ledger = conversation.ledger;
    this.#isStrict = isStrict;
    this.#writer = new Writer(
      conversation,
      isStrict,
      (entries, state) => this.#offer(entries, state),
      () => this.#showSaveState(),
    );
    this.#ledger.flush = () => this.#flush();
    this.#ledger.hooks.onEvent = (event) => this.announceOnce(event);
    conversation.watchers.add(() => this.#showSaveState());
  }

  /** Someone else has written. */
  catchUp(): void {
    this.#isStale = true;
    this.tryNow();
  }

  /** Cuts a wait between attempts short. */
  tryNow(): void {
    clearTimeout(this.#retryTimer);
    this.#retryTimer = undefined;
    this.#ledger.requestFlush();
  }

  /** Our own write may come back as someone else's, if its answer was lost. */
  announceOnce(event: AgentUpdateEvent): void {
    const key = `${event.turnId} ${event.status}`;
    if (this.#announced.has(key)) return;
    this.#announced.add(key);
    if (this.#announced.size > REMEMBERED_EVENTS) this.#announced.delete(this.#announced.values().next().value ?? '');
    this.#conversation.announce(event);
  }

  async #flush(): Promise<void> {
    const ledger = this.#ledger;
    dropSupersededProgress(ledger);
    // The end of a turn always gets an attempt, since a listener may close the page on hearing of it.
    const isUrgent = !this.#isStrict && ledger.pending.some(({ settle, change }) => settle && change.type === 'finish');
    let attempted = [...ledger.pending];
    if (this.#retryTimer === undefined || isUrgent) {
      try {
        for (let conflicts = 0; ; conflicts++) {
          if (this.#isStale) await this.#read();
          attempted = [...ledger.pending];
          if (await this.#write()) break;
          if (conflicts >= MAX_CONFLICTS) throw new Error('The storage keeps answering that it has a newer revision.');
        }
        this.#recover();
        return this.#showSaveState();
      } catch (error) {
        this.#fail(error);
      }
    }
    if (this.#isStrict) return ledger.hooks.onShow();
    ledger.isLoaded = true;
    ledger.hooks.onShow();
    ledger.settle(attempted);
  }

  async #read(): Promise<void> {
    const ledger = this.#ledger;
    const known = ledger.confirmed;
    this.#isStale = false;
    const { state, writes } = await readStored(this.#storage, ledger.id, known, ledger.hooks.modeNamed);
    const isFirst = !this.#hasRead;
    this.#hasRead = ledger.isLoaded = true;
    if (state === known) return ledger.hooks.onShow();

    const storedIds = new Set(state.head.changeIds);
    const stored = ledger.pending.filter(({ change }) => storedIds.has(change.id));
    ledger.confirmed = state;
    ledger.drop(stored);
    protectWhatHasHappened(this.#conversation);
    replay(ledger);
    if (!isFirst) for (const { events = [] } of writes) events.forEach((event) => this.announceOnce(event));
    ledger.settle(stored);
  }

  /** Tells whether that is all for now; if not, the storage has moved on and has to be read first. */
  async #write(): Promise<boolean> {
    const ledger = this.#ledger;
    const [entries, state] = [[...ledger.pending], ledger.shown];
    if (entries.every(({ refused }) => refused)) return true;
    // A visit alone writes nothing: neither the agents of an untouched page, nor changes that changed nothing.
    if (state === ledger.confirmed) ledger.confirm(entries, state);
    if (state === ledger.confirmed || (state.head.length === 0 && this.#hasNothingToStore())) return true;

    return this.#writer.write();
  }

  /** Also lets go of what is left of a turn whose conversation was deleted, which would otherwise bring it back. */
  #hasNothingToStore(): boolean {
    const ledger = this.#ledger;
    const rest = ledger.pending.filter(({ change }) => change.type !== 'seed');
    if (ledger.confirmed.head.revision > 0 || rest.some(({ change }) => !traitsOf(change).isTurnRemains)) return false;
    ledger.drop(rest);
    if (rest.length > 0) replay(ledger);
    ledger.settle(rest);
    return true;
  }

  async #offer(entries: readonly Pending[], state: State): Promise<WriteResult> {
    const ledger = this.#ledger;
    const commit = commitOf(ledger.confirmed.head, entries, state);
    const result = await this.#storage.write(ledger.id, commit);
    if (result === 'conflict') this.#isStale = true;
    if (result !== 'stored') return result;
    if (this.#storage.runsTurns) {
      // The storage applied the changes in its own way, so our records say nothing of what it holds.
      ledger.drop(entries);
      await this.#read();
      replay(ledger);
      ledger.settle(entries);
    } else {
      ledger.confirm(entries, { head: commit.head, thread: state.thread });
      this.onStored?.();
    }
    return result;
  }

  #fail(error: unknown): void {
    // A write may have gone through although its answer did not.
    this.#isStale = true;
    const wait = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++) * (0.75 + Math.random() / 4);
    clearTimeout(this.#retryTimer);
    if (!this.#conversation.lifetime.signal.aborted) this.#retryTimer = setTimeout(() => this.tryNow(), wait);
    const detail = `${this.#isStrict ? '' : 'History is not being saved. '}${describeError(error)}`;
    if (this.#failures === 1) this.#conversation.notify({ kind: 'unsaved', detail });
  }

  #recover(): void {
    clearTimeout(this.#retryTimer);
    this.#retryTimer = undefined;
    this.#failures = 0;
    if (!this.#ledger.pending.some(({ refused }) => refused)) this.#conversation.dismiss('unsaved');
  }

  #showSaveState(): void {
    const { $save, $unsavedIds } = this.#conversation;
    const { pending } = this.#ledger;
    const refused = pending.filter((entry) => entry.refused);
    const ids = [...new Set(refused.flatMap(({ effects }) => effects.written.map(({ id }) => id)))];
    const isSaving = pending.some(({ change }) => !traitsOf(change).isIdempotent && change.type !== 'seed');
    contained(() => {
      if (ids.join() !== $unsavedIds.get().join()) $unsavedIds.set(ids);
      $save.set(this.#failures > 0 || refused.length > 0 ? 'unsaved' : isSaving ? 'saving' : 'saved');
    });
  }
}
