/**
 * A store shows that it lives by keeping an empty database of its own open. Deleting a database waits until its last
 * connection has closed, and the browser closes those of a tab that goes away, however it goes. Unlike a heartbeat this
 * needs nothing from a busy or throttled tab, and unlike Web Locks it works on plain `http://` pages.
 */
import { deleteDB, openDB, type IDBPDatabase } from 'idb';

const PREFIX = 'agent-roundtable.presence.';

export function whenGone(owner: string): Promise<void> {
  return deleteDB(PREFIX + owner);
}

/** Deletes the databases of stores that are gone now, and those of the others once they are. */
export async function sweep(): Promise<void> {
  for (const { name } of await indexedDB.databases()) if (name?.startsWith(PREFIX)) indexedDB.deleteDatabase(name);
}

export class Presence {
  readonly #owner: string;
  #held?: Promise<IDBPDatabase>;

  constructor(owner: string) {
    this.#owner = owner;
  }

  /** Resolves once others can tell that the owner lives. */
  async hold(): Promise<void> {
    const forget = (): void => (this.#held = undefined);
    try {
      await (this.#held ??= openDB(PREFIX + this.#owner, 1, { terminated: forget }));
    } catch (error) {
      forget();
      throw error;
    }
  }

  release(): void {
    this.#held?.then((database) => database.close()).catch(() => undefined);
    this.#held = undefined;
  }
}
