import { HttpError } from '../errors.js';
import { problems, type ServerProblem } from '../problems.js';
import { allowancesOf, type Payer } from './allowances.js';

const MINUTE_MS = 60_000;

/** Counts requests by key in windows of a minute, after which it forgets every key. */
export class RequestCounter {
  readonly #counts = new Map<string, number>();
  #endsAt = 0;

  constructor(readonly code: ServerProblem) {}

  /** Throws if one more request would pass the limit. */
  check(key: string, limit: number): void {
    if (this.#countOf(key) < limit) return;
    const retryAfter = Math.max(1, Math.ceil((this.#endsAt - Date.now()) / 1000));
    const failure = problems.failure(this.code, { limit, seconds: retryAfter });
    throw new HttpError(429, failure, { retryAfter, temporary: true });
  }

  /** Returns the new count. */
  add(key: string): number {
    const count = this.#countOf(key) + 1;
    this.#counts.set(key, count);
    return count;
  }

  take(key: string, limit: number): void {
    this.check(key, limit);
    this.add(key);
  }

  #countOf(key: string): number {
    if (Date.now() >= this.#endsAt) {
      this.#counts.clear();
      this.#endsAt = Date.now() + MINUTE_MS;
    }
    return this.#counts.get(key) ?? 0;
  }
}

/** Counts what people hold at one time, such as streams. */
export class Slots {
  readonly #held = new Map<string, number>();

  constructor(
    readonly what: 'streams' | 'turns' | 'uploads',
    readonly perPerson: number,
    readonly inAll: number,
    readonly temporary = false,
  ) {}

  check(payer: Payer): void {
    for (const { whose, key, limit } of allowancesOf(payer, this.perPerson, this.inAll)) {
      if ((this.#held.get(key) ?? 0) < limit) continue;
      const failure = problems.failure(`server-${whose}-${this.what}`, { limit });
      throw new HttpError(429, failure, { retryAfter: 5, temporary: this.temporary });
    }
  }

  /** Returns the function that gives the slot back. */
  take(payer: Payer): () => void {
    this.check(payer);
    this.#add(payer, 1);
    return () => this.#add(payer, -1);
  }

  #add(payer: Payer, step: number): void {
    for (const { key } of allowancesOf(payer, this.perPerson, this.inAll)) {
      const held = (this.#held.get(key) ?? 0) + step;
      if (held > 0) this.#held.set(key, held);
      else this.#held.delete(key);
    }
  }
}
