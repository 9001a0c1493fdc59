import { setImmediate as nextPass, setTimeout as sleep } from 'node:timers/promises';

const MAX_IN_FLIGHT = 2;
/** Where work piles up, waiting this long for more spares the database most of its transactions. */
const GATHER_MS = 25;
/** Each result sets work going, so only this many are given in one pass of the event loop. Tokens flow in between. */
const RESULTS_AT_ONCE = 2;

interface Waiting<Item, Result> {
  item: Item;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

/** An item goes at once if it can. Those that pile up meanwhile share one transaction, which costs far less. */
export class Batches<Item, Result> {
  readonly #run: (items: Item[]) => Promise<Result[]>;
  readonly #countFitting: (waiting: readonly Item[]) => number;
  readonly #waiting: Waiting<Item, Result>[] = [];
  #inFlight = 0;

  /** `run` gives a result for each item. `countFitting` tells how many of the oldest items can go together. */
  constructor(run: (items: Item[]) => Promise<Result[]>, countFitting = (waiting: readonly Item[]) => waiting.length) {
    this.#run = run;
    this.#countFitting = countFitting;
  }

  add(item: Item): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ item, resolve, reject });
      if (this.#inFlight < MAX_IN_FLIGHT) void this.#work();
    });
  }

  async #work(): Promise<void> {
    this.#inFlight += 1;
    while (this.#waiting.length > 0) {
      const batch = this.#waiting.splice(0, this.#countFitting(this.#waiting.map(({ item }) => item)));
      try {
        const results = await this.#run(batch.map(({ item }) => item));
        for (const [index, result] of results.entries()) {
          if (index > 0 && index % RESULTS_AT_ONCE === 0) await nextPass();
          batch[index]?.resolve(result);
        }
      } catch (error) {
        for (const { reject } of batch) reject(error);
      }
      if (this.#waiting.length > 0) await sleep(GATHER_MS);
    }
    this.#inFlight -= 1;
  }
}
