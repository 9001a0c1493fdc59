import type { Outcome, Write } from './writes.js';

const MAX_IN_FLIGHT = 2;
const MAX_BATCH_LENGTH = 1_000_000;

type Store = (writes: readonly Write[]) => Promise<Outcome[]>;

interface Waiting {
  write: Write;
  resolve(outcome: Outcome): void;
  reject(error: unknown): void;
}

/** A write goes at once if it can. Those that pile up meanwhile share one transaction, which costs far less. */
export class WriteQueue {
  readonly #store: Store;
  readonly #waiting: Waiting[] = [];
  #inFlight = 0;

  constructor(store: Store) {
    this.#store = store;
  }

  add(write: Write): Promise<Outcome> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ write, resolve, reject });
      if (this.#inFlight < MAX_IN_FLIGHT) void this.#work();
    });
  }

  async #work(): Promise<void> {
    this.#inFlight += 1;
    while (this.#waiting.length > 0) {
      const batch = this.#takeBatch();
      try {
        const outcomes = await this.#store(batch.map(({ write }) => write));
        outcomes.forEach((outcome, index) => batch[index]?.resolve(outcome));
      } catch (error) {
        for (const { reject } of batch) reject(error);
      }
    }
    this.#inFlight -= 1;
  }

  /** One write for a conversation, in the order of their keys, so that two batches take their row locks alike. */
  #takeBatch(): Waiting[] {
    const keys = new Set<string>();
    let length = 0;
    for (const { write } of this.#waiting) {
      length += write.messages.reduce((sum, { record }) => sum + record.length, write.head.length);
      if (keys.has(write.key) || (keys.size > 0 && length > MAX_BATCH_LENGTH)) break;
      keys.add(write.key);
    }
    return this.#waiting.splice(0, keys.size).sort((first, second) => (first.write.key < second.write.key ? -1 : 1));
  }
}
