import {
  EVERY_DEPTH,
  type Commit,
  type Connection,
  type ConversationStorage,
  type ConversationSummary,
  type Head,
  type Message,
  type Signal,
  type WriteResult,
} from '../../core/index.js';
import { createId } from '../../store/index.js';
import { Cluster } from './cluster.js';
import type { Database, Value } from './database.js';
import { WriteQueue } from './write-queue.js';
import { storeWrites } from './writes.js';

const WRITTEN: Signal = { type: 'written' };
const MAX_LISTED = 200;
const UNDO_MS = 5 * 60_000;
const ERASED_AT_ONCE = 200;

const removedKey = (key: string): string => `removed/${key}`;

/** The refusal for a change that has been stored before. */
export const ALREADY_APPLIED = 'That change has already been applied.';

interface Member {
  owner: string;
  onSignal(signal: Signal): void;
  closed: Promise<void>;
}

/** Keeps conversations in SQLite or PostgreSQL. */
export class SqlStorage implements ConversationStorage {
  readonly #database: Database;
  readonly #cluster: Cluster;
  readonly #writes: WriteQueue;
  /** This instance's stores, by conversation. */
  readonly #members = new Map<string, Set<Member>>();

  constructor(database: Database, onError: (error: unknown) => void) {
    this.#database = database;
    this.#writes = new WriteQueue((writes) => {
      // The notice goes with the commit, so that no death comes between them.
      const notices = this.#cluster.noticesOf(writes.filter(({ isNews }) => isNews).map(({ key }) => [key, WRITTEN]));
      return storeWrites(database, writes, notices);
    });
    this.#cluster = new Cluster(database, {
      onSignal: (key, signal) => this.#tell(key, signal),
      onReconnect: () => this.#members.forEach((_, key) => this.nudge(key)),
      onError,
    });
  }

  start(): Promise<void> {
    return this.#cluster.start();
  }

  close(): Promise<void> {
    return this.#cluster.close();
  }

  /** A name for a store, from which other instances can tell whether its process lives. */
  createOwner(): string {
    return `${this.#cluster.instance}.${createId()}`;
  }

  /** Has this instance's store of a conversation read it again. */
  nudge(key: string): void {
    this.#tell(key, WRITTEN);
  }

  async readHead(key: string): Promise<Head | undefined> {
    const sql = 'select head from roundtable_conversations where key = $1';
    const [row] = await this.#database.query<{ head: string }>(sql, [key]);
    return row && (JSON.parse(row.head) as Head);
  }

  async readMessages(key: string, from: number, to: number): Promise<Message[]> {
    const rows = await this.#database.query<{ record: string }>(
      'select record from roundtable_messages where conversation = $1 and depth >= $2 and depth < $3',
      [key, Math.min(from, EVERY_DEPTH), Math.min(to, EVERY_DEPTH)],
    );
    return rows.map(({ record }) => JSON.parse(record) as Message);
  }

  /** The same in order, from the `skip`th on, and no further than the one that passes `maxBytes`. */
  async readSomeMessages(
    key: string,
    { from, to, skip }: Record<'from' | 'to' | 'skip', number>,
    maxBytes: number,
  ): Promise<{ messages: Message[]; hasMore: boolean }> {
    const rows = await this.#database.query<{ record: string; remaining: number }>(
      `select record, remaining from (
         select record, depth, id, cast(count(*) over () as integer) as remaining,
           sum(octet_length(record)) over (order by depth, id) - octet_length(record) as bytes_before
         from (
           select record, depth, id from roundtable_messages where conversation = $1 and depth >= $2 and depth < $3
           order by depth, id limit ${EVERY_DEPTH} offset $4
         ) span
       ) measured where bytes_before < $5 order by depth, id`,
      [key, Math.min(from, EVERY_DEPTH), Math.min(to, EVERY_DEPTH), skip, maxBytes],
    );
    const messages = rows.map(({ record }) => JSON.parse(record) as Message);
    return { messages, hasMore: rows.length < (rows[0]?.remaining ?? 0) };
  }

  async write(key: string, { head, messages, cleared, changes }: Commit): Promise<WriteResult> {
    const { revision, title, updatedAt, length } = head;
    const outcome = await this.#writes.add({
      ...{ key, revision, cleared, head: JSON.stringify(head), summary: JSON.stringify({ title, updatedAt, length }) },
      messages: messages.map((message) => ({
        id: JSON.stringify(message.id),
        depth: message.depth,
        record: JSON.stringify(message),
      })),
      changes: changes.flatMap(({ id, actor }) => (actor?.id ? { id, person: actor.id } : [])),
      // Others follow a growing reply through signals.
      isNews: changes.some(({ type }) => type !== 'progress'),
    });
    return outcome === 'duplicate' ? { refused: ALREADY_APPLIED } : outcome;
  }

  async connect(key: string, owner: string, onSignal: (signal: Signal) => void): Promise<Connection> {
    let announceClose: () => void;
    const member = { owner, onSignal, closed: new Promise<void>((resolve) => (announceClose = resolve)) };
    const members = this.#members.get(key) ?? new Set();
    this.#members.set(key, members.add(member));
    return {
      post: (signal) => {
        this.#tell(key, signal, member);
        if (signal.type !== 'written') this.#cluster.post(key, signal);
      },
      whenGone: async (other, signal) => {
        const [instance = ''] = other.split('.');
        const local = [...members].find(({ owner }) => owner === other);
        if (local || instance === this.#cluster.instance) return local?.closed;
        return this.#cluster.whenGone(instance, signal);
      },
      close: () => {
        if (members.delete(member) && members.size === 0) this.#members.delete(key);
        announceClose();
      },
    };
  }

  async remove(key: string): Promise<void> {
    await this.#erase('key in ($1, $2)', [key, removedKey(key)]);
    this.#announce(key, { type: 'removed' });
  }

  /** Out of everyone's reach at once, and erased when the time to undo that is over. */
  async removeForNow(key: string): Promise<void> {
    await this.#move(key, removedKey(key), new Date().toISOString());
    this.#announce(key);
  }

  /** Tells whether it was still there, and its id still free. */
  async restore(key: string): Promise<boolean> {
    const isRestored = await this.#move(removedKey(key), key, null);
    this.#announce(key);
    return isRestored;
  }

  async eraseRemoved(): Promise<void> {
    await this.#erase('removed_at < $1', [new Date(Date.now() - UNDO_MS).toISOString()]);
  }

  /** Erases the conversations in which no message has been written since this time. */
  async eraseIdleSince(time: Date): Promise<void> {
    const isIdle = 'updated_at < $1';
    const batch = `key in (select key from roundtable_conversations where ${isIdle} order by key limit ${ERASED_AT_ONCE})`;
    for (let keys; (keys = await this.#erase(`${isIdle} and ${batch}`, [time.toISOString()])).length > 0;) {
      for (const key of keys) this.#announce(key, { type: 'removed' });
    }
  }

  /** The latest conversations in which this person has done something. Their `id` is the key. */
  async listFor(personId: string): Promise<ConversationSummary[]> {
    const rows = await this.#database.query<{ key: string; summary: string }>(
      `select key, summary from roundtable_members join roundtable_conversations on key = conversation
       where person = $1 and removed_at is null
       order by updated_at desc limit $2`,
      [personId, MAX_LISTED],
    );
    return rows.map(({ key, summary }) => ({ ...(JSON.parse(summary) as ConversationSummary), id: key }));
  }

  /** What is stored under the id that a client chose for a change. */
  async lookUpChange(key: string, id: string): Promise<ChangeRecord> {
    const [row] = await this.#database.query<ChangeRecord>(
      `select (select revision from roundtable_conversations where key = $1) as "latestRevision",
              (select depth from roundtable_messages where conversation = $1 and id = $3) as "messageDepth",
              made.revision, made.person as "personId"
       from (select 1) as one_row left join roundtable_changes as made on conversation = $1 and id = $2`,
      [key, id, JSON.stringify(id)],
    );
    return row as ChangeRecord;
  }

  /** Tells whether the name is this person's in this conversation, which it is if they are the first to ask. */
  async claimName(key: string, name: string, personId: string): Promise<boolean> {
    const [row] = await this.#database.query<{ person: string }>(
      `insert into roundtable_names values ($1, $2, $3)
       on conflict (conversation, name) do update set person = roundtable_names.person returning person`,
      [key, JSON.stringify(name), personId],
    );
    return row?.person === personId;
  }

  /** Resolves to the keys that it erased. */
  async #erase(condition: string, values: Value[]): Promise<string[]> {
    const chosen = `from roundtable_conversations where ${condition}`;
    const answers = await this.#database.transaction<{ key: string }>([
      [`delete from roundtable_names where conversation in (select key ${chosen})`, values],
      [`delete ${chosen} returning key`, values],
    ]);
    return answers.flat().map(({ key }) => key);
  }

  /** Gives a conversation another key, and tells whether it could. A removal takes the place of an earlier one. */
  async #move(from: string, to: string, removedAt: string | null): Promise<boolean> {
    const has = (key: string): string => `exists (select 1 from roundtable_conversations where key = ${key})`;
    const canMove = `${has('$1')} and not ${has('$2')}`;
    const answers = await this.#database.transaction([
      [`delete from roundtable_conversations where key = $2 and removed_at is not null and ${has('$1')}`, [from, to]],
      [`delete from roundtable_names where conversation = $2 and ${canMove}`, [from, to]],
      [`update roundtable_names set conversation = $2 where conversation = $1 and ${canMove}`, [from, to]],
      [
        `update roundtable_conversations set key = $2, removed_at = $3 where key = $1 and ${canMove} returning key`,
        [from, to, removedAt],
      ],
    ]);
    return answers.flat().length > 0;
  }

  #announce(key: string, signal = WRITTEN): void {
    this.#tell(key, signal);
    this.#cluster.post(key, signal);
  }

  #tell(key: string, signal: Signal, sender?: Member): void {
    for (const member of this.#members.get(key) ?? []) if (member !== sender) member.onSignal(signal);
  }
}

export interface ChangeRecord {
  /** The conversation's. */
  latestRevision: number | null;
  /** Set if a message has that id. */
  messageDepth: number | null;
  /** The write that held the change, and who made it. */
  revision: number | null;
  personId: string | null;
}
