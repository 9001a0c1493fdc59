import type { Database } from './database.js';

const MAX_IN_FLIGHT = 2;
const MAX_BATCH_LENGTH = 1_000_000;

const SQL = `
  select roundtable_write(key, revision, head, summary, cleared, ids, depths, records, changes, people, channel, notice)
    as outcome
  from jsonb_to_recordset($1::text::jsonb) as write (
    key text, revision integer, head text, summary text, cleared boolean,
    ids text[], depths integer[], records text[], changes text[], people text[], channel text, notice text
  )`;

export type Outcome = 'stored' | 'conflict' | 'duplicate';

/** The arguments of `roundtable_write`. */
export interface Write {
  key: string;
  revision: number;
  head: string;
  summary: string;
  cleared: boolean;
  ids: string[];
  depths: number[];
  records: string[];
  changes: string[];
  people: (string | undefined)[];
  channel: string;
  notice?: string;
}

interface Waiting {
  key: string;
  json: string;
  resolve(outcome: Outcome): void;
  reject(error: unknown): void;
}

/** A write goes at once if it can. Those that pile up meanwhile share one transaction, which costs far less. */
export class WriteQueue {
  readonly #database: Database;
  readonly #waiting: Waiting[] = [];
  #inFlight = 0;

  constructor(database: Database) {
    this.#database = database;
  }

  add(write: Write): Promise<Outcome> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ key: write.key, json: JSON.stringify(write), resolve, reject });
      if (this.#inFlight < MAX_IN_FLIGHT) void this.#work();
    });
  }

  async #work(): Promise<void> {
    this.#inFlight += 1;
    while (this.#waiting.length > 0) {
      const batch = this.#takeBatch();
      try {
        const rows = await this.#database.query<{ outcome: Outcome }>(SQL, [`[${batch.map(({ json }) => json)}]`]);
        rows.forEach(({ outcome }, index) => batch[index]?.resolve(outcome));
      } catch (error) {
        for (const { reject } of batch) reject(error);
      }
    }
    this.#inFlight -= 1;
  }

  /** In the order of their keys, so that two batches never wait for each other's row locks. */
  #takeBatch(): Waiting[] {
    let length = 0;
    const end = this.#waiting.findIndex(({ json }) => (length += json.length) > MAX_BATCH_LENGTH);
    const batch = this.#waiting.splice(0, end < 0 ? Infinity : Math.max(1, end));
    return batch.sort((first, second) => Number(first.key > second.key) - Number(first.key < second.key));
  }
}
