import { HttpError } from '../errors.js';
import { problems, type ServerProblem } from '../problems.js';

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
  #total = 0;

  constructor(
    readonly what: 'streams' | 'turns',
    readonly perPerson: number,
    readonly inAll: number,
    readonly temporary = false,
  ) {}

  check(personId: string): void {
    const details = { retryAfter: 5, temporary: this.temporary };
    if ((this.#held.get(personId) ?? 0) >= this.perPerson) {
      throw new HttpError(429, problems.failure(`server-own-${this.what}`, { limit: this.perPerson }), details);
    }
    if (this.#total >= this.inAll) throw new HttpError(429, problems.failure(`server-all-${this.what}`), details);
  }

  /** Returns the function that gives the slot back. */
  take(personId: string): () => void {
    this.check(personId);
    this.#add(personId, 1);
    return () => this.#add(personId, -1);
  }

  #add(personId: string, step: number): void {
    const held = (this.#held.get(personId) ?? 0) + step;
    this.#total += step;
    if (held > 0) this.#held.set(personId, held);
    else this.#held.delete(personId);
  }
}
