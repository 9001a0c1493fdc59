import { within } from '../../http/index.js';
import type { PostedChange } from '../../protocol/index.js';
import { parse, transact, under } from './database.js';
import { Presence, sweep, whenGone } from './presence.js';

/** A change that the server has not confirmed. */
export interface Unsent {
  conversationId: string;
  change: PostedChange;
  /** Who made it, as far as the page could tell. */
  writer?: string;
  /** The store that made it. */
  owner: string;
  /** When it was shelved, in milliseconds. */
  at: number;
}

type Stored = [conversationId: string, change: PostedChange, writer: string | null, owner: string, at: number];

/** A shelf that fails or hangs must not keep the person from talking. */
const PATIENCE_MS = 1000;

let lastAt = 0;

function unsentIn(text: string): Unsent[] {
  const stored = parse<Stored>(text);
  if (!Array.isArray(stored) || !stored[1]?.id) return [];
  const [conversationId, change, writer, owner, at] = stored;
  return [{ conversationId, change, writer: writer ?? undefined, owner, at }];
}

/**
 * Keeps unsent changes in the browser, among the drafts, so that erasing a `persist` key erases them too. Where there
 * is no IndexedDB, or it fails, they last as long as the store.
 */
export class UnsentShelf {
  readonly owner: string;

  /** No conversation has the empty id. */
  readonly #prefix: [key: string, id: '', endpoint: string];
  readonly #presence: Presence;
  readonly #own = new Map<string, Unsent>();
  #isHeld = false;

  constructor(key: string, endpoint: string, owner: string, lifetime: AbortSignal) {
    this.owner = owner;
    this.#prefix = [key, '', endpoint];
    this.#presence = new Presence(owner);
    // A page that waits in the back-forward cache sends nothing, but the browser would keep its database open.
    globalThis.addEventListener?.('pagehide', () => this.release(), { signal: lifetime });
  }

  async put(conversationId: string, change: PostedChange, writer?: string): Promise<void> {
    const at = this.#own.get(change.id)?.at ?? (lastAt = Math.max(lastAt + 1, Date.now()));
    this.#own.set(change.id, { conversationId, change, writer, owner: this.owner, at });
    const stored: Stored = [conversationId, change, writer ?? null, this.owner, at];
    // Not waited for, since the page may be about to close.
    if (!this.#isHeld)
      this.#presence
        .hold()
        .then(sweep)
        .catch(() => undefined);
    this.#isHeld = true;
    await transact('readwrite', (transaction) =>
      transaction.objectStore('drafts').put(JSON.stringify(stored), [...this.#prefix, change.id]),
    ).catch(() => undefined);
  }

  /** Tells whether it was still there, which it is for only one of two tabs. */
  async take(changeId: string): Promise<boolean> {
    const wasOwn = this.#own.delete(changeId);
    const place: [string, string, ...string[]] = [...this.#prefix, changeId];
    const [count] = await transact('readwrite', (transaction) => {
      const drafts = transaction.objectStore('drafts');
      return Promise.all([drafts.count(place), drafts.delete(place)]);
    }).catch(() => [0]);
    return wasOwn || count > 0;
  }

  /** Those of every store, oldest first. */
  async list(): Promise<Unsent[]> {
    const reading = transact('readonly', (transaction) =>
      transaction.objectStore('drafts').getAll(under(...this.#prefix)),
    );
    const texts = await within(PATIENCE_MS, reading, () => []).catch(() => []);
    const others = texts.flatMap(unsentIn).filter(({ owner }) => owner !== this.owner);
    return [...others, ...this.#own.values()].sort((first, second) => first.at - second.at);
  }

  /** Its key has been erased. */
  empty(): void {
    for (const changeId of [...this.#own.keys()]) void this.take(changeId);
  }

  /** Resolves once that store has closed, however that happened. */
  whenGone(owner: string): Promise<void> {
    return whenGone(owner);
  }

  /** Leaves this store's changes to the others. */
  release(): void {
    this.#presence.release();
    this.#isHeld = false;
  }
}
