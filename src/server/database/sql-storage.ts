import {
  coreProblems,
  EVERY_DEPTH,
  openHandover,
  ProblemError,
  ResultKeeper,
  storedResultsIn,
  storedValuesIn,
  withResults,
  waitingFiles,
  type StoredValue,
  type Commit,
  type Connection,
  type ConversationStorage,
  type Head,
  type Message,
  type Signal,
  type WriteResult,
} from '../../core/index.js';
import { createId } from '../../store/index.js';
import { Batches } from './batches.js';
import { Cluster } from './cluster.js';
import type { Database } from './database.js';
import { Files } from './files.js';
import { readRecord } from './inline-files.js';
import { changesKnownTo, type ChangeRecord } from './known-changes.js';
import { Lists } from './lists.js';
import { Removals } from './removals.js';
import { TracesOfPeople } from './traces-of-people.js';
import { countStorable, storeWrites, type Outcome, type Write } from './writes.js';

const WRITTEN: Signal = { type: 'written' };

/** The refusal for a change that has been stored before. */
export const ALREADY_APPLIED = 'That change has already been applied.';

interface Member {
  owner: string;
  onSignal(signal: Signal): void;
  closed: Promise<void>;
}

/** Keeps conversations in SQLite or PostgreSQL. */
export class SqlStorage implements ConversationStorage {
  readonly files: Files;
  readonly lists: Lists;
  readonly people: TracesOfPeople;
  readonly removals: Removals;
  readonly lookUpChange: (key: string, id: string) => Promise<ChangeRecord>;

  readonly #database: Database;
  readonly #cluster: Cluster;
  readonly #writes: Batches<Write, Outcome>;
  readonly #results = new ResultKeeper();
  /** This instance's stores, by conversation. */
  readonly #members = new Map<string, Set<Member>>();

  constructor(database: Database, onError: (error: unknown) => void) {
    this.#database = database;
    this.files = new Files(database);
    this.lists = new Lists(database);
    this.lookUpChange = changesKnownTo(database);
    this.people = new TracesOfPeople(database, this.files);
    this.removals = new Removals(database, this.files, (key, signal) => this.#announce(key, signal));
    this.#writes = new Batches(async (writes) => {
      // The notice goes with the commit, so that no death comes between them.
      const notices = this.#cluster.noticesOf(writes.filter(({ isNews }) => isNews).map(({ key }) => [key, WRITTEN]));
      const { outcomes, freedIds } = await storeWrites(database, writes, notices);
      await this.files.release(freedIds);
      return outcomes;
    }, countStorable);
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
    return this.#messagesIn(key, rows);
  }

  /** Takes the id as it is stored, which is as JSON. */
  async readMessage(key: string, storedId: string): Promise<Message | undefined> {
    const sql = 'select record from roundtable_messages where conversation = $1 and id = $2';
    return (await this.#messagesIn(key, await this.#database.query(sql, [key, storedId])))[0];
  }

  async readFile(_key: string, { id, bytes, mediaType }: StoredValue): Promise<string> {
    const pieces = [];
    for await (const piece of this.files.read(id)) pieces.push(piece);
    const whole = Buffer.concat(pieces);
    if (whole.length < bytes) throw coreProblems.error('file-missing');
    return mediaType === undefined ? whole.toString() : `data:${mediaType};base64,${whole.toString('base64')}`;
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
    const messages = await this.#messagesIn(key, rows);
    return { messages, hasMore: rows.length < (rows[0]?.remaining ?? 0) };
  }

  async write(key: string, commit: Commit): Promise<WriteResult> {
    const { head, cleared, changes } = commit;
    const keep = (bytes: Uint8Array): Promise<string> => this.files.put(key, '', bytes);
    const messages: Message[] = [];
    for (const message of commit.messages) messages.push(await this.#results.recordOf(message, keep));
    const { revision, title, updatedAt, length, deletedCount, leafId } = head;
    const handover = openHandover(head);
    // Others follow a growing reply through signals, and it loses no file.
    const isNews = changes.length === 0 || changes.some(({ type }) => type !== 'progress');
    const filesOf = (holder: string, values: readonly StoredValue[]): Write['files'][number] => ({
      holder,
      fileIds: values.map(({ id }) => id),
    });
    const outcome = await this.#writes.add({
      key,
      revision,
      cleared,
      head: JSON.stringify(head),
      summary: JSON.stringify({ title, deletedCount, leafId, handover, updatedAt, length }),
      calledAt: handover?.kind === 'called' ? handover.at : undefined,
      messages: messages.map((message) => ({
        id: JSON.stringify(message.id),
        depth: message.depth,
        record: JSON.stringify(message),
      })),
      files: [
        filesOf('', storedValuesIn(waitingFiles(head))),
        ...messages.map((it) => filesOf(JSON.stringify(it.id), [...storedValuesIn(it.parts), ...storedResultsIn(it)])),
      ].filter(({ fileIds }) => isNews || fileIds.length > 0),
      changes: changes.flatMap(({ id, actor }) =>
        actor?.id ? { id, person: actor.id, isStaff: actor.staff ? 1 : 0 } : [],
      ),
      isNews,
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

  remove(key: string): Promise<void> {
    return this.removals.erase(key);
  }

  async #messagesIn(key: string, rows: readonly { record: string }[]): Promise<Message[]> {
    const messages = [];
    // A result is gone if its reply has ended since the record was read. The head then has a newer revision too.
    const read = (value: StoredValue): Promise<string | undefined> =>
      this.readFile(key, value).catch((error) => (error instanceof ProblemError ? undefined : Promise.reject(error)));
    for (const { record } of rows)
      messages.push(await withResults(await readRecord(this.#database, this.files, key, record), read));
    return messages;
  }

  #announce(key: string, signal = WRITTEN): void {
    this.#tell(key, signal);
    this.#cluster.post(key, signal);
  }

  #tell(key: string, signal: Signal, sender?: Member): void {
    for (const member of this.#members.get(key) ?? []) if (member !== sender) member.onSignal(signal);
  }
}
