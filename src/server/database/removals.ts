import type { Signal } from '../../core/index.js';
import type { Database, Value } from './database.js';
import type { Files } from './files.js';

const UNDO_MS = 5 * 60_000;
const ERASED_AT_ONCE = 200;

export const removedKey = (key: string): string => `removed/${key}`;
export const originalKeyOf = (key: string): string => key.replace(/^removed\//, '');

/** Tells every instance. Without a signal, that the conversation has to be read again. */
type Announce = (key: string, signal?: Signal) => void;

/** Deletes conversations: for good, or so that it can be undone. */
export class Removals {
  readonly #database: Database;
  readonly #files: Files;
  readonly #announce: Announce;

  constructor(database: Database, files: Files, announce: Announce) {
    this.#database = database;
    this.#files = files;
    this.#announce = announce;
  }

  async erase(key: string): Promise<void> {
    await this.#eraseWhere('key in ($1, $2)', [key, removedKey(key)]);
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
    await this.#eraseWhere('removed_at < $1', [new Date(Date.now() - UNDO_MS).toISOString()]);
  }

  /** Erases the conversations in which no message has been written since this time. */
  async eraseIdleSince(time: Date): Promise<void> {
    const isIdle = 'updated_at < $1';
    const batch = `key in (select key from roundtable_conversations where ${isIdle} order by key limit ${ERASED_AT_ONCE})`;
    for (let keys; (keys = await this.#eraseWhere(`${isIdle} and ${batch}`, [time.toISOString()])).length > 0;) {
      for (const key of keys) this.#announce(key, { type: 'removed' });
    }
  }

  /** Resolves to the keys that it erased. */
  async #eraseWhere(condition: string, values: Value[]): Promise<string[]> {
    const chosen = `from roundtable_conversations where ${condition}`;
    const answers = await this.#database.transaction<{ key?: string; file?: string }>([
      [`delete from roundtable_names where conversation in (select key ${chosen})`, values],
      [`delete from roundtable_file_uses where conversation in (select key ${chosen}) returning file`, values],
      [`delete from roundtable_uploads where conversation in (select key ${chosen}) returning file`, values],
      [`delete ${chosen} returning key`, values],
    ]);
    await this.#files.release(answers.flat().flatMap(({ file }) => file ?? []));
    return answers.flat().flatMap(({ key }) => key ?? []);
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
}
