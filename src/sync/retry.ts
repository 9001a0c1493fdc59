import { backOff, type BackOff } from '../http/index.js';

const WAITS: BackOff = { firstMs: 250, longestMs: 10_000 };

/** Makes another attempt after each failure, with growing waits, until `lifetime` ends. */
export class Retry {
  readonly #attempt: () => void;
  readonly #lifetime: AbortSignal;
  readonly #waits: BackOff;
  #failures = 0;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(attempt: () => void, lifetime: AbortSignal, waits = WAITS) {
    this.#attempt = attempt;
    this.#lifetime = lifetime;
    this.#waits = waits;
    lifetime.addEventListener('abort', () => this.cancel());
  }

  /** Whether the latest attempt failed. */
  get isFailing(): boolean {
    return this.#failures > 0;
  }

  get isWaiting(): boolean {
    return this.#timer !== undefined;
  }

  failed(waitMs = backOff(this.#failures, this.#waits)): void {
    this.#failures += 1;
    this.cancel();
    if (!this.#lifetime.aborted) this.#timer = setTimeout(() => this.now(), waitMs);
  }

  succeeded(): void {
    this.#failures = 0;
    this.cancel();
  }

  /** Cuts the wait short. */
  now(): void {
    this.cancel();
    this.#attempt();
  }

  cancel(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }
}
