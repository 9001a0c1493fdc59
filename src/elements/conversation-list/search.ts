import type { ConversationStorage, ConversationSummary, Message } from '../../core/index.js';
import { shownTextOf, type Query } from '../text-search/index.js';

const MESSAGES_AT_ONCE = 500;
/** A storage's answers are waited for together, since waiting is most of a search. */
const CONVERSATIONS_AT_ONCE = 16;
/** The most characters that are kept for the next letter. */
const MAX_KEPT = 20_000_000;

/** These have not been through the store's checks. */
type Stored = Partial<Message> | null;

const isReadable = (record: Stored): record is Message => typeof record?.text === 'string';

/** The words of a stretch of the active branch, and the message before it. */
interface Piece {
  texts: string[];
  parentId?: string | null;
}

interface Search {
  query: Query;
  signal: AbortSignal;
  found(id: string): void;
}

/** Looks through a storage's conversations. It keeps what it has read, so that a longer query reads nothing again. */
export class Searcher {
  readonly #storage: ConversationStorage;
  readonly #pieces = new Map<string, Promise<Piece>>();
  #kept = 0;

  constructor(storage: ConversationStorage) {
    this.#storage = storage;
  }

  /** Calls `found` for each conversation in which the thread's own search would find the query. */
  async search(summaries: readonly ConversationSummary[], search: Search): Promise<void> {
    const queue = summaries.values();
    const work = async (): Promise<void> => {
      for (const summary of queue) if (await this.#hasMatch(summary, search)) search.found(summary.id);
    };
    await Promise.all(Array.from({ length: CONVERSATIONS_AT_ONCE }, work));
  }

  /** Goes up the active branch from its end, a piece at a time, so that it can be left. */
  async #hasMatch(summary: ConversationSummary, { query, signal }: Search): Promise<boolean> {
    let lastId = summary.leafId;
    for (let to = summary.length; to > 0 && !signal.aborted; to -= MESSAGES_AT_ONCE) {
      const { texts, parentId } = await this.#pieceOf(summary, to, lastId);
      if (texts.some((text) => query.countIn(text) > 0)) return true;
      lastId = parentId;
    }
    return false;
  }

  #pieceOf({ id, updatedAt }: ConversationSummary, to: number, lastId?: string | null): Promise<Piece> {
    const key = JSON.stringify([id, updatedAt, to]);
    const known = this.#pieces.get(key);
    if (known) return known;
    const piece = this.#read(id, to, lastId);
    if (this.#kept > MAX_KEPT) return piece;
    this.#pieces.set(key, piece);
    piece.then(
      ({ texts }) => (this.#kept += texts.reduce((sum, { length }) => sum + length, 0)),
      () => this.#pieces.delete(key),
    );
    return piece;
  }

  async #read(id: string, to: number, lastId?: string | null): Promise<Piece> {
    const stored: readonly Stored[] = await this.#storage.readMessages(id, Math.max(0, to - MESSAGES_AT_ONCE), to);
    const records = stored.filter(isReadable);
    const byId = new Map(records.map((record) => [record.id, record]));
    const ends = records.filter(({ depth }) => depth === to - 1);
    let nextId = lastId ?? (ends.length > 1 ? (await this.#storage.readHead(id))?.leafId : undefined) ?? ends[0]?.id;
    const texts: string[] = [];
    for (let message; (message = byId.get(nextId ?? '')); nextId = message.parentId ?? undefined) {
      texts.push(shownTextOf(message));
      byId.delete(message.id);
    }
    return { texts, parentId: nextId };
  }
}
