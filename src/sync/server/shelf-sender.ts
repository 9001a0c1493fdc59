import { coreProblems, failureOf, traitsOf, type Edit, type Failure } from '../../core/index.js';
import { sleep } from '../../http/index.js';
import type { Unsent, UnsentShelf } from '../../storage/indexed-db/index.js';
import { Queue, type Conversation } from '../../store/index.js';
import { Retry } from '../retry.js';
import { isAboutPerson, isRefusal } from './api.js';
import { isPerson, type Writer } from './writers.js';

/** A store that is not gone by then lives, and sends its changes itself. */
const PATIENCE_MS = 500;
/** After this long only words are still sent. An old Clear, Stop or import would hit what has been said since. */
const STALE_MS = 10 * 60_000;

export interface ShelfHooks {
  post(unsent: Unsent): Promise<unknown>;
  /** Whether the store is still sending this change itself. */
  isInHand(changeId: string): boolean;
}

/** Sends the changes that wait on the shelf, each under the person who made it and no other. */
export class ShelfSender {
  readonly #conversation: Conversation;
  readonly #shelf: UnsentShelf;
  readonly #hooks: ShelfHooks;
  readonly #queue = new Queue();
  readonly #retry: Retry;
  /** Other stores, and whether each is gone. */
  readonly #owners = new Map<string, boolean>();
  #writers: readonly Writer[] = [];
  #delivery = Promise.resolve();

  constructor(conversation: Conversation, shelf: UnsentShelf, hooks: ShelfHooks) {
    this.#conversation = conversation;
    this.#shelf = shelf;
    this.#hooks = hooks;
    this.#retry = new Retry(() => this.#start(), conversation.lifetime.signal);
    // What this store has let go of is as good as a closed one's.
    this.#owners.set(shelf.owner, true);
  }

  /** Says under which names the person who is here may have written. With none, nothing is sent. */
  deliverFor(writers: readonly Writer[]): void {
    this.#writers = writers;
    this.#retry.now();
  }

  /** Newer changes wait for this, to keep the order. It rejects while older ones cannot be sent. */
  delivered(): Promise<void> {
    if (this.#retry.isWaiting) this.#retry.now();
    return this.#delivery;
  }

  #start(): void {
    this.#delivery = this.#queue.run(() => this.#deliver());
    this.#delivery.then(
      () => this.#retry.succeeded(),
      () => this.#retry.failed(),
    );
  }

  #isForHere({ writer, change }: Unsent): boolean {
    const isOpen = !this.#conversation.lifetime.signal.aborted;
    return isOpen && this.#writers.includes(writer) && !this.#hooks.isInHand(change.id);
  }

  async #deliver(): Promise<void> {
    const left = (await this.#shelf.list()).filter((unsent) => this.#isForHere(unsent));
    await Promise.all([...new Set(left.map(({ owner }) => owner))].map((owner) => this.#watch(owner)));
    const held = new Set<string>();
    for (const unsent of left) {
      const isDue = this.#owners.get(unsent.owner) && !held.has(unsent.conversationId) && this.#isForHere(unsent);
      if (isDue && !(await this.#send(unsent))) held.add(unsent.conversationId);
    }
  }

  async #watch(owner: string): Promise<void> {
    if (this.#owners.has(owner)) return;
    this.#owners.set(owner, false);
    const gone = this.#shelf.whenGone(owner).then(
      () => this.#owners.set(owner, true),
      () => undefined,
    );
    await Promise.race([gone, sleep(PATIENCE_MS, this.#conversation.lifetime.signal).catch(() => undefined)]);
    if (!this.#owners.get(owner)) void gone.then(() => this.#retry.now());
  }

  /** Tells whether the later changes to its conversation may follow. */
  async #send(unsent: Unsent): Promise<boolean> {
    const conversation = this.#conversation;
    const { conversationId, change, writer, at } = unsent;
    const isStale = Date.now() - at > STALE_MS && !traitsOf(change as Edit).holdsWords;
    let refusal: Failure | undefined = isStale ? coreProblems.failure('moved-on') : undefined;
    try {
      if (isPerson(writer) && !refusal) await this.#hooks.post(unsent);
    } catch (error) {
      if (!isRefusal(error)) throw error;
      if (isAboutPerson(error)) return false;
      refusal = failureOf(error);
    }
    const isReturned = !isPerson(writer) || !!refusal;
    // Words go back to the composer of their own conversation, so they wait until that is open.
    if (isReturned && (conversationId !== conversation.id || !this.#isForHere(unsent))) return false;
    if (!(await this.#shelf.take(change.id)) || !isReturned) return true;
    if (refusal) conversation.notices.report('refused', refusal);
    if (change.post) conversation.composer.putBack(change.post);
    return true;
  }
}
