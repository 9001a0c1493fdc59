import { MOVED_ON, traitsOf, type Edit } from '../../core/index.js';
import { Refusal, type Api } from './api.js';
import type { Outbox } from './outbox.js';
import { OTHER_PERSON, type PostedChange } from '../../protocol/index.js';
import type { Unsent, UnsentShelf } from './unsent-shelf.js';

/** A store that is not gone by then lives, and sends its changes itself. */
const PATIENCE_MS = 500;
const RETRY_MS = 3000;
/** After this long only words are still sent. An old Clear, Stop or import would hit what has been said since. */
const STALE_MS = 10 * 60_000;

/** Hands back a change that will not be sent: with the reason, if the server refused it. */
export type OnReturn = (change: PostedChange, refusal?: string) => void;

const patience = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));

/** Sends the changes that closed pages have left on the shelf, each under the person who made it and no other. */
export class Leftovers {
  readonly #api: Api;
  readonly #shelf: UnsentShelf;
  readonly #outbox: Outbox;
  readonly #onReturn: OnReturn;
  /** Other stores, and whether each is gone. */
  readonly #owners = new Map<string, boolean>();
  #viewer?: { conversationId: string; personId: string };
  #delivery = Promise.resolve();
  #timer?: ReturnType<typeof setTimeout>;

  constructor(api: Api, shelf: UnsentShelf, outbox: Outbox, onReturn: OnReturn) {
    this.#outbox = outbox;
    this.#api = api;
    this.#shelf = shelf;
    this.#onReturn = onReturn;
    // What this store has let go of is as good as a closed one's.
    this.#owners.set(shelf.owner, true);
  }

  /** The server has said who is here. */
  deliverFor(conversationId: string, personId: string): void {
    this.#viewer = { conversationId, personId };
    this.#start();
  }

  /** Newer changes wait for this, to keep the order. It rejects while older ones cannot be sent. */
  get delivered(): Promise<void> {
    return this.#delivery;
  }

  close(): void {
    this.#viewer = undefined;
    clearTimeout(this.#timer);
  }

  #start(): void {
    clearTimeout(this.#timer);
    if (!this.#viewer) return;
    this.#delivery = this.#delivery.catch(() => undefined).then(() => this.#deliver());
    this.#delivery.catch(() => (this.#timer = setTimeout(() => this.#start(), RETRY_MS)));
  }

  async #deliver(): Promise<void> {
    // A shelf that fails or hangs must not keep the person from talking.
    const listed = await Promise.race([this.#shelf.list().catch(() => undefined), patience().then(patience)]);
    const left = listed?.filter(({ change }) => !this.#outbox.has(change.id)) ?? [];
    await Promise.all([...new Set(left.map(({ owner }) => owner))].map((owner) => this.#watch(owner)));
    const held = new Set<string>();
    for (const unsent of left) {
      const isDue = this.#owners.get(unsent.owner) && !held.has(unsent.conversationId);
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
    await Promise.race([gone, patience()]);
    if (!this.#owners.get(owner)) void gone.then(() => this.#start());
  }

  /** Tells whether the later changes to its conversation may follow. */
  async #send({ conversationId, change, personId, at }: Unsent): Promise<boolean> {
    const viewer = this.#viewer;
    if (!viewer || (personId && personId !== viewer.personId)) return true;
    let refusal = Date.now() - at > STALE_MS && !traitsOf(change as Edit).holdsWords ? MOVED_ON : undefined;
    try {
      if (personId && !refusal)
        await this.#api('changes', { query: { conversation: conversationId }, body: { changes: [change], personId } });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.message === OTHER_PERSON) return false;
      refusal = error.message;
    }
    const isReturned = !personId || refusal !== undefined;
    // Words go back to the composer of their own conversation, so they wait until that is open.
    if (isReturned && conversationId !== viewer.conversationId) return false;
    const wasThere = await this.#shelf.take(change.id).catch(() => false);
    if (isReturned && wasThere) this.#onReturn(change, refusal);
    return true;
  }
}
