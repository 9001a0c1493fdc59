import { failureOf, traitsOf, type Change, type Failure, type Head } from '../../core/index.js';
import type { PostedChange } from '../../protocol/index.js';
import type { UnsentShelf } from '../../storage/indexed-db/index.js';
import { Queue, type Conversation, type Pending } from '../../store/index.js';
import { Retry } from '../retry.js';
import { isAboutPerson, isRefusal } from './api.js';
import { problems } from './problems.js';
import type { Writer } from './writers.js';

export interface OutboxHooks {
  /** Whose a change is that is made now. */
  findWriter(): Promise<Writer>;
  /** Resolves to the revision that holds the change. */
  post(change: PostedChange, personId: string): Promise<number>;
  /** The server no longer takes the page for the person who it said was here. */
  onDoubt(): void;
  /** `failure` has changed. */
  onStatus(): void;
}

interface Entry {
  change: PostedChange;
  writer: Promise<Writer>;
  /** Set once the server has taken it. */
  revision?: number;
  /** Whether an attempt has failed since it was made, so that the credentials may be later ones. */
  hasWaited?: boolean;
  /** A refusal that had the page ask who is here. */
  doubt?: Failure;
}

/** The server stamps a change itself, and reads a version's branch from its own records. */
function forPosting({ at, owner, actor, ...change }: Change): PostedChange {
  if (change.type !== 'show-version') return change;
  const { branch, ...rest } = change;
  return Object.assign(rest, { versionId: branch[0]?.id });
}

/** Posts a store's pending changes in order, each as its writer and nobody else, and shelves them meanwhile. */
export class Outbox {
  readonly #conversation: Conversation;
  readonly #shelf: UnsentShelf;
  readonly #hooks: OutboxHooks;
  readonly #entries = new Map<Pending, Entry>();
  readonly #queue = new Queue();
  readonly #retry: Retry;
  #personId?: string;
  /** Set until the server has said again who is here. */
  #isInDoubt = false;
  #failure?: Failure;

  constructor(conversation: Conversation, shelf: UnsentShelf, hooks: OutboxHooks) {
    this.#conversation = conversation;
    this.#shelf = shelf;
    this.#hooks = hooks;
    this.#retry = new Retry(() => this.#queue.request(this.#postAll), conversation.lifetime.signal);
    conversation.watchers.add(() => this.#unshelveAnswered());
  }

  /** Why the latest attempt failed, while there is something to send. */
  get failure(): Failure | undefined {
    return this.#entries.size > 0 ? this.#failure : undefined;
  }

  get isEmpty(): boolean {
    return this.#entries.size === 0;
  }

  has(changeId: string): boolean {
    return [...this.#entries.keys()].some(({ change }) => change.id === changeId);
  }

  /** Takes in the new pending changes. */
  collect(): void {
    for (const pending of this.#conversation.ledger.pending) {
      if (this.#entries.has(pending) || traitsOf(pending.change).needs === null) continue;
      const entry = {
        change: forPosting(pending.change),
        writer: this.#hooks.findWriter(),
        hasWaited: !!this.#failure,
      };
      this.#entries.set(pending, entry);
      void this.#shelve(pending, entry);
    }
    if (!this.#retry.isWaiting) this.#retry.now();
  }

  /** The server has said who is here. Changes by `isOwn` writers are theirs, and the others wait on the shelf. */
  async sortOut(personId: string, isOwn: (writer: Writer) => boolean): Promise<void> {
    for (const [pending, entry, writer] of await this.#withWriters()) {
      // It was made under this person's credentials, but while the page showed another's conversation.
      if (entry.doubt?.problem?.code === 'other-person' && !entry.hasWaited) this.#refuse(pending, entry.doubt);
      else if (!isOwn(writer)) this.#hold(pending);
      else if (writer !== personId)
        void this.#shelve(pending, Object.assign(entry, { writer: Promise.resolve(personId) }));
    }
    this.#isInDoubt = false;
    this.#retry.now();
  }

  /** Only this person's changes are posted. */
  sendAs(personId: string | undefined): void {
    if (personId === this.#personId) return;
    this.#personId = personId;
    this.#retry.now();
  }

  /** The server lets whoever is here not read. Their own changes are refused, and the others wait on the shelf. */
  async turnAway(refusal: Failure, isOwn: (writer: Writer) => boolean): Promise<void> {
    for (const [pending, , writer] of await this.#withWriters()) {
      if (isOwn(writer)) this.#conversation.ledger.reject([pending], refusal);
      else this.#hold(pending);
    }
  }

  /** Nothing is to be sent or put back. */
  discard(): void {
    this.#shelf.empty();
    this.#conversation.ledger.reject([...this.#entries.keys()], problems.failure('erased-unsent'));
  }

  /** The pending changes that need no more showing on top of `head`. */
  doneIn(head: Head): Pending[] {
    const { pending, confirmed } = this.#conversation.ledger;
    const ids = new Set(head.changeIds);
    // A conversation that has been deleted counts its revisions from the start again.
    const reached = head.revision < confirmed.head.revision ? Number.MAX_VALUE : head.revision;
    return pending.filter(
      (each) =>
        ids.has(each.change.id) ||
        traitsOf(each.change).needs === null ||
        (this.#entries.get(each)?.revision ?? Infinity) <= reached,
    );
  }

  /** Gives what is unsent a last attempt. */
  async close(): Promise<void> {
    this.#retry.now();
    await this.#queue.drained();
    for (const { change, revision } of this.#entries.values())
      if (revision !== undefined) await this.#shelf.take(change.id);
    this.#entries.clear();
  }

  async #withWriters(): Promise<(readonly [Pending, Entry, Writer])[]> {
    const all = [...this.#entries].map(async ([pending, entry]) => [pending, entry, await entry.writer] as const);
    return (await Promise.all(all)).filter(([pending]) => this.#entries.has(pending));
  }

  async #shelve(pending: Pending, entry: Entry): Promise<void> {
    const writer = await entry.writer;
    if (this.#entries.has(pending)) await this.#shelf.put(this.#conversation.id, entry.change, writer);
  }

  #unshelveAnswered(): void {
    if (this.#entries.size === 0) return;
    const pending = new Set(this.#conversation.ledger.pending);
    for (const [each, { change }] of this.#entries) {
      if (!pending.has(each) && this.#entries.delete(each)) void this.#shelf.take(change.id);
    }
  }

  /** Takes a change off the screen and leaves it on the shelf. */
  #hold(pending: Pending): void {
    const { composer, ledger } = this.#conversation;
    this.#entries.delete(pending);
    composer.letGo(pending.change.id);
    ledger.reject([pending], problems.failure('waits-for-sign-in'));
  }

  #refuse(pending: Pending, refusal: Failure): void {
    this.#conversation.notices.report('refused', refusal);
    this.#conversation.ledger.reject([pending], refusal);
  }

  readonly #postAll = async (): Promise<void> => {
    try {
      for (const [pending, entry] of this.#entries) {
        if (entry.revision !== undefined) continue;
        const writer = await entry.writer;
        if (!writer || writer !== this.#personId || this.#isInDoubt) return;
        await this.#post(pending, entry, writer);
      }
      this.#failure = undefined;
      this.#retry.succeeded();
    } catch (error) {
      for (const entry of this.#entries.values()) entry.hasWaited = true;
      this.#failure = failureOf(error);
      this.#retry.failed();
    }
    this.#hooks.onStatus();
  };

  async #post(pending: Pending, entry: Entry, personId: string): Promise<void> {
    const { ledger } = this.#conversation;
    try {
      entry.revision = await this.#hooks.post(entry.change, personId);
    } catch (error) {
      if (!isRefusal(error)) throw error;
      if (!this.#entries.has(pending)) return;
      if (!isAboutPerson(error) || entry.doubt) return ledger.queue.run(() => this.#refuse(pending, failureOf(error)));
      entry.doubt = failureOf(error);
      this.#isInDoubt = true;
      return this.#hooks.onDoubt();
    }
    ledger.queue.request(this.#finishTaken);
  }

  /** The answer may come after the update, or there may be no update, since nothing changed. */
  readonly #finishTaken = (): void => {
    const { ledger } = this.#conversation;
    const done = this.doneIn(ledger.confirmed.head);
    if (done.length > 0) ledger.rebase(ledger.confirmed, done);
  };
}
