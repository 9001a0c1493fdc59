import { failureOf, traitsOf, type ConversationStorage, type State, type WriteResult } from '../../core/index.js';
import { hasWords, type Conversation, type Ledger, type Pending } from '../../store/index.js';
import { Retry } from '../retry.js';
import { commitOf } from './commit.js';
import { dropSupersededProgress, changesToPutFirst } from './pending.js';
import { problems } from './problems.js';
import { isGone, readStored } from './read-stored.js';
import { RefusalSorter } from './refusals.js';

const MAX_CONFLICTS = 50;

/** Keeps a ledger and a storage in step: writes, catches up with others, and tries again while the storage fails. */
export class StorageSync {
  readonly #conversation: Conversation;
  readonly #ledger: Ledger;
  readonly #storage: ConversationStorage;
  readonly #isRequired: boolean;
  readonly #onStored: () => void;
  readonly #refusals: RefusalSorter;
  readonly #retry: Retry;
  #isStale = true;
  #hasRead = false;
  /** Whether the storage has said that the conversation was deleted, since it last held it. */
  #wasRemoved = false;

  constructor(conversation: Conversation, storage: ConversationStorage, isRequired: boolean, onStored: () => void) {
    this.#conversation = conversation;
    this.#ledger = conversation.ledger;
    this.#storage = storage;
    this.#isRequired = isRequired;
    this.#onStored = onStored;
    this.#refusals = new RefusalSorter(conversation, isRequired, (entries, state) => this.#offer(entries, state));
    this.#retry = new Retry(() => this.requestFlush(), conversation.lifetime.signal);
    conversation.watchers.add(() => this.#showSaveState());
    conversation.composer.watchers.add(() => this.#isOnlyADraft && this.requestFlush());
  }

  requestFlush(): void {
    this.#ledger.queue.request(this.#flush);
  }

  /** Someone else has written. */
  catchUp(): void {
    this.#isStale = true;
    this.tryNow();
  }

  tryNow(): void {
    this.#retry.now();
  }

  /** The conversation has been deleted. What was said while the storage failed goes with it. */
  noteRemoval(): void {
    const ledger = this.#ledger;
    const unsaved = ledger.pending.filter((entry) => !ledger.isAwaited(entry) && entry.change.type !== 'seed');
    this.#wasRemoved = true;
    this.#conversation.notices.dismiss('damaged');
    if (unsaved.length > 0) ledger.queue.request(() => ledger.rebase(ledger.confirmed, unsaved));
    this.catchUp();
  }

  /** A conversation that has a draft is stored, so that a list leads back to it. */
  get #isOnlyADraft(): boolean {
    return this.#ledger.confirmed.head.revision === 0 && hasWords(this.#conversation.composer.draft);
  }

  readonly #flush = async (): Promise<void> => {
    const ledger = this.#ledger;
    dropSupersededProgress(ledger);
    // The end of a turn always gets an attempt, since a listener may close the page on hearing of it.
    const isUrgent =
      !this.#isRequired && ledger.pending.some((entry) => entry.change.type === 'finish' && ledger.isAwaited(entry));
    let attempted = ledger.pending;
    if (!this.#retry.isWaiting || isUrgent) {
      try {
        for (let conflicts = 0; ; conflicts++) {
          if (this.#isStale) await this.#read();
          attempted = ledger.pending;
          if (await this.#write()) break;
          if (conflicts >= MAX_CONFLICTS) throw problems.error('storage-conflicts');
        }
        this.#retry.succeeded();
        if (this.#refusals.kept.length === 0) this.#conversation.notices.dismiss('unsaved');
        return this.#showSaveState();
      } catch (error) {
        this.#fail(error);
      }
    }
    if (this.#isRequired) this.#showSaveState();
    else ledger.release(attempted);
  };

  async #read(): Promise<void> {
    const [conversation, ledger] = [this.#conversation, this.#ledger];
    const known = ledger.confirmed;
    this.#isStale = false;
    const { state, writes } = await readStored(this.#storage, conversation.id, known, conversation.modeNamed);
    const isFirst = !this.#hasRead;
    this.#hasRead = true;
    if (state === known) return ledger.release();

    const { head } = state;
    if (!this.#wasRemoved && known.head.length > 0 && isGone(known.head, head))
      conversation.notices.report('damaged', problems.failure('history-gone'));
    if (head.revision > 0) this.#wasRemoved = false;
    const storedIds = new Set(head.changeIds);
    const stored = ledger.pending.filter(({ change }) => storedIds.has(change.id));
    const unstored = ledger.pending.filter(({ change }) => !storedIds.has(change.id));
    ledger.rebase(state, stored, changesToPutFirst(conversation, unstored, head));
    if (!isFirst)
      for (const { events = [] } of writes) events.forEach((event) => conversation.announcer.announceOnce(event));
  }

  /** Tells whether that is all for now; if not, the storage has moved on and has to be read first. */
  async #write(): Promise<boolean> {
    const ledger = this.#ledger;
    const { pending, shown, confirmed } = ledger;
    if (this.#refusals.kept.length === pending.length) return true;
    // A visit alone writes nothing: neither the agents of an untouched page, nor changes that changed nothing.
    if (shown === confirmed) ledger.confirm(pending, shown);
    if (shown === confirmed || (shown.head.length === 0 && this.#hasNothingToStore())) return true;
    return this.#refusals.write();
  }

  /** Also lets go of what is left of a turn whose conversation was deleted, which would otherwise bring it back. */
  #hasNothingToStore(): boolean {
    const ledger = this.#ledger;
    const rest = ledger.pending.filter(({ change }) => change.type !== 'seed');
    if (ledger.confirmed.head.revision > 0 || rest.some(({ change }) => !traitsOf(change).isTurnRemains)) return false;
    if (rest.length > 0) ledger.rebase(ledger.confirmed, rest);
    return !this.#isOnlyADraft;
  }

  async #offer(entries: readonly Pending[], state: State): Promise<WriteResult> {
    const commit = commitOf(this.#ledger.confirmed.head, entries, state);
    const result = await this.#storage.write(this.#conversation.id, commit);
    if (result === 'conflict') this.#isStale = true;
    if (result !== 'stored') return result;
    if (commit.head.revision === 1) this.#wasRemoved = false;
    this.#ledger.confirm(entries, { head: commit.head, thread: state.thread });
    this.#onStored();
    return result;
  }

  #fail(error: unknown): void {
    // A write may have gone through although its answer did not.
    this.#isStale = true;
    const cause = failureOf(error);
    const failure = cause.problem || this.#isRequired ? cause : problems.failure('not-saving', { reason: cause.error });
    if (!this.#retry.isFailing) this.#conversation.notices.report('unsaved', failure);
    this.#retry.failed();
  }

  #showSaveState(): void {
    const { kept } = this.#refusals;
    const ids = [...new Set(kept.flatMap(({ effects }) => effects.written.map(({ id }) => id)))];
    const isSaving = this.#ledger.pending.some(
      ({ change }) => !traitsOf(change).isIdempotent && change.type !== 'seed',
    );
    const isUnsaved = this.#retry.isFailing || kept.length > 0;
    this.#conversation.showSaveState(isUnsaved ? 'unsaved' : isSaving ? 'saving' : 'saved', ids);
  }
}
