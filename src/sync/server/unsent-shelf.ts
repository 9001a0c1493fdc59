import { parse, transact, under } from '../../storage/indexed-db/database.js';
import { Presence, sweep, whenGone } from '../../storage/indexed-db/presence.js';
import type { PostedChange } from '../../protocol/index.js';

/** A change that the server has not confirmed. */
export interface Unsent {
  conversationId: string;
  change: PostedChange;
  /** Who made it. Unknown if the page had not reached the server yet. */
  personId?: string;
  /** The store that made it. */
  owner: string;
  /** When it was shelved, in milliseconds. */
  at: number;
}

/** A tuple, since a build may rename properties and the next build has to read this. */
type Stored = [conversationId: string, change: PostedChange, personId: string | null, owner: string, order: number];

let lastOrder = 0;

/** Keeps unsent changes in the browser, among the drafts, so that erasing a `persist` key erases them too. */
export class UnsentShelf {
  readonly owner: string;

  /** No conversation has the empty id. */
  readonly #prefix: [key: string, id: '', endpoint: string];
  readonly #presence: Presence;
  #isHeld = false;

  constructor(key: string, endpoint: string, owner: string) {
    this.owner = owner;
    this.#prefix = [key, '', endpoint];
    this.#presence = new Presence(owner);
    // A page that waits in the back-forward cache sends nothing, but the browser would keep its database open.
    addEventListener('pagehide', this.#release);
  }

  async put({ conversationId, change, personId }: Omit<Unsent, 'owner' | 'at'>): Promise<void> {
    lastOrder = Math.max(lastOrder + 1, Date.now());
    const stored: Stored = [conversationId, change, personId ?? null, this.owner, lastOrder];
    // Not waited for, since the page may be about to close.
    if (!this.#isHeld)
      this.#presence
        .hold()
        .then(sweep)
        .catch(() => undefined);
    this.#isHeld = true;
    await transact('readwrite', (transaction) =>
      transaction.objectStore('drafts').put(JSON.stringify(stored), [...this.#prefix, change.id]),
    );
  }

  /** Tells whether it was still there, which it is for only one of two tabs. */
  take(changeId: string): Promise<boolean> {
    return transact('readwrite', async (transaction) => {
      const drafts = transaction.objectStore('drafts');
      const [count] = await Promise.all([
        drafts.count([...this.#prefix, changeId]),
        drafts.delete([...this.#prefix, changeId]),
      ]);
      return count > 0;
    });
  }

  /** Those of every store, oldest first. */
  async list(): Promise<Unsent[]> {
    const texts = await transact('readonly', (transaction) =>
      transaction.objectStore('drafts').getAll(under(...this.#prefix)),
    );
    return texts
      .flatMap((text) => {
        const stored = parse<Stored>(text);
        return Array.isArray(stored) && stored[1]?.id ? [stored] : [];
      })
      .sort((first, second) => first[4] - second[4])
      .map(([conversationId, change, personId, owner, at]) => ({
        conversationId,
        change,
        personId: personId ?? undefined,
        owner,
        at,
      }));
  }

  /** Resolves once that store has closed, however that happened. */
  whenGone(owner: string): Promise<void> {
    return whenGone(owner);
  }

  close(): void {
    removeEventListener('pagehide', this.#release);
    this.#release();
  }

  readonly #release = (): void => {
    this.#presence.release();
    this.#isHeld = false;
  };
}
