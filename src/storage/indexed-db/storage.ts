import { unwrap } from 'idb';
import {
  coreProblems,
  readDeletedCount,
  type Commit,
  type ConversationStorage,
  type Head,
  type Message,
} from '../../core/index.js';
import { explained, parse, TABLES, transact, under, type SetAsideCopy, type Transaction } from './database.js';
import { draftMethods, removeDraftNotes } from './drafts.js';
import { Presence, sweep, whenGone } from './presence.js';
import { broadcast, joinChannel, joinTabs } from './tabs.js';
import { headOf, holdsBulkyFile, messageOf, readValue, ValueWriter } from './values.js';

/** A list is told when one of these changes. */
const LISTED = ['title', 'length', 'deletedCount', 'leafId'] as const;

export interface IndexedDBStorage extends Required<Omit<ConversationStorage, 'removeUndoably' | 'listPage'>> {
  /** The damaged copies of a conversation that were set aside, oldest first. */
  readSetAside(id: string): Promise<SetAsideCopy[]>;
  /** Removes every conversation under this key. */
  erase(): Promise<void>;
}

/** The stores that are connected in this page, by owner. */
const presences = new Map<string, Presence>();
let sweeping: Promise<void> | undefined;

/** Keeps conversations in this browser, and connects the tabs that show them. Each `key` has conversations of its own. */
export function indexedDBStorage(key = 'default'): IndexedDBStorage {
  async function readHead(transaction: Transaction<'readonly' | 'readwrite'>, id: string): Promise<Head | undefined> {
    const heads = await transaction.objectStore('heads').getAll([key, id]);
    // Messages without a head are damage, not a free id.
    if (heads.length === 0 && !(await transaction.objectStore('messages').getKey(under(key, id)))) return undefined;
    return parse(heads[0]) as Head;
  }

  async function put(
    transaction: Transaction<'readwrite'>,
    id: string,
    records: Pick<Commit, 'head' | 'messages'>,
  ): Promise<void> {
    const values = await ValueWriter.open(transaction, [key, id]);
    // A promise for each of an import's messages would double its time. One that fails aborts the transaction.
    const table = unwrap(transaction).objectStore('messages');
    for (const message of records.messages)
      table.put(JSON.stringify(await values.recordOf(message)), [key, id, message.depth, message.id]);
    await transaction.objectStore('heads').put(JSON.stringify(await values.headRecordOf(records.head)), [key, id]);
    await values.close();
  }

  /** Format 1 has files inside their messages. They are taken out when first read, unless there is no room for that. */
  function mend(id: string, message: Message): Promise<Message> {
    return transact('readwrite', async (transaction) => {
      const table = transaction.objectStore('messages');
      const place: [string, string, number, string] = [key, id, message.depth, message.id];
      if ((await table.get(place)) !== JSON.stringify(message)) return message;
      const values = await ValueWriter.open(transaction, [key, id]);
      const record = await values.recordOf(message);
      await table.put(JSON.stringify(record), place);
      await values.close();
      return record;
    }).catch(() => message);
  }

  async function removeAll(...prefix: string[]): Promise<void> {
    removeDraftNotes(...prefix);
    await transact('readwrite', (transaction) =>
      Promise.all(TABLES.map((table) => transaction.objectStore(table).delete(under(...prefix)))),
    );
    broadcast([key]);
  }

  const storage: IndexedDBStorage = {
    readHead: (id) =>
      transact('readonly', async (transaction) => {
        const head = await readHead(transaction, id);
        return head && headOf(transaction, [key, id], head);
      }),

    async readMessages(id, from, to) {
      if (from >= to) return [];
      const range = IDBKeyRange.bound([key, id, from], [key, id, to]);
      const messages = await transact('readonly', async (transaction) => {
        const records = (await transaction.objectStore('messages').getAll(range)).map(parse) as Message[];
        return Promise.all(records.map((record) => messageOf(transaction, [key, id], record)));
      });
      for (const [index, message] of messages.entries())
        if (holdsBulkyFile(message) && message.status !== 'streaming') messages[index] = await mend(id, message);
      return messages;
    },

    async readFile(id, value) {
      const whole = await transact('readonly', (transaction) => readValue(transaction, [key, id], value));
      if (whole === undefined) throw coreProblems.error('file-missing');
      return whole;
    },

    async write(id, commit) {
      const { head, cleared } = commit;
      // No turn is claimed by a store that looks gone.
      await presences
        .get(head.job?.owner ?? '')
        ?.hold()
        .catch((error) => Promise.reject(explained(error)));
      const { result, before } = await transact('readwrite', async (transaction) => {
        const before = await readHead(transaction, id);
        if ((before === undefined ? 0 : before?.revision) !== head.revision - 1) return { result: 'conflict' as const };
        for (const table of cleared ? (['messages', 'aside', 'values'] as const) : []) {
          await transaction.objectStore(table).delete(under(key, id));
        }
        await put(transaction, id, commit);
        return { result: 'stored' as const, before };
      });
      if (result === 'stored' && LISTED.some((field) => before?.[field] !== head[field])) broadcast([key]);
      return result;
    },

    async connect(id, owner, onSignal) {
      const presence = new Presence(owner);
      // On a full disk the history must still open. A write that needs the presence reports the failure.
      const hold = (): Promise<void> => presence.hold().catch(() => undefined);
      await hold();
      presences.set(owner, presence);
      sweeping ??= sweep().catch(() => undefined);

      const listening = new AbortController();
      const { signal } = listening;
      const tabs = joinTabs(key, id, onSignal);
      // A page that waits in the back-forward cache runs no turns, but the browser would keep its database open.
      addEventListener('pagehide', () => presence.release(), { signal });
      const resume = ({ persisted }: PageTransitionEvent): void => {
        if (persisted) void hold().then(() => onSignal({ type: 'written' }));
      };
      addEventListener('pageshow', resume, { signal });

      return {
        post: tabs.post,
        whenGone,
        close() {
          listening.abort();
          tabs.close();
          presences.delete(owner);
          presence.release();
          whenGone(owner).catch(() => undefined);
        },
      };
    },

    async list() {
      const [keys, heads] = await transact('readonly', (transaction) => {
        const table = transaction.objectStore('heads');
        return Promise.all([table.getAllKeys(under(key)), table.getAll(under(key))]);
      });
      const summaries = keys.map(async ([, id], index) => {
        const head = parse<Partial<Head>>(heads[index]) ?? {};
        const { title, updatedAt, length } = head;
        // A damaged conversation is listed all the same.
        const deletedCount = await readDeletedCount(storage, id, head).catch(() => undefined);
        return {
          id,
          title: String(title ?? ''),
          updatedAt: String(updatedAt ?? ''),
          length: Number(length) || 0,
          deletedCount: Number(deletedCount) || undefined,
        };
      });
      return Promise.all(summaries);
    },

    watchList: (listener) => joinChannel([key], (signal) => listener(signal?.type === 'removed')).close,

    async remove(id) {
      await removeAll(key, id);
      broadcast([key, id], { type: 'removed' });
    },

    async erase() {
      await removeAll(key);
      broadcast([key], { type: 'removed' });
    },

    async setAside(id, rescued) {
      await transact('readwrite', async (transaction) => {
        const [table, aside] = [transaction.objectStore('messages'), transaction.objectStore('aside')];
        const head = await transaction.objectStore('heads').get([key, id]);
        const copy = { at: new Date().toISOString(), head, messages: await table.getAll(under(key, id)) };
        await aside.add(copy, [key, id, await aside.count(under(key, id))]);
        await table.delete(under(key, id));
        await put(transaction, id, rescued);
      });
      broadcast([key]);
    },

    readSetAside: (id) =>
      transact('readonly', (transaction) => transaction.objectStore('aside').getAll(under(key, id))),

    ...draftMethods(key),
  };
  return storage;
}
