import { backOff, eventParser } from '../../http/index.js';
import { HEARTBEAT_MS, type StreamEvent } from '../../protocol/index.js';
import { Retry } from '../retry.js';
import { isRefusal, ServerError } from './api.js';
import { problems } from './problems.js';
import { shareConnections, type Demand } from './stream-sharing.js';

const WAITS = { firstMs: 250, longestMs: 5000 };
/** The server counts refused requests against an address. */
const WAITS_WHEN_REFUSED = { firstMs: 1000, longestMs: 10_000 };
const SILENCE_MS = 2.5 * HEARTBEAT_MS;

export interface StreamHooks {
  open(signal: AbortSignal): Promise<Response>;
  onEvent(event: StreamEvent): void;
  /** An attempt has ended before it brought the state. */
  onFailure(error: unknown): void;
  demand(): Demand;
}

/** Keeps a conversation's event stream open. Each new one starts with the whole state, so nothing is replayed. */
export class EventStream {
  readonly #hooks: StreamHooks;
  readonly #lifetime: AbortSignal;
  readonly #retry: Retry;
  #current?: { controller: AbortController; stateAt?: number };
  #refusals = 0;

  constructor(hooks: StreamHooks, lifetime: AbortSignal) {
    this.#hooks = hooks;
    this.#lifetime = lifetime;
    this.#retry = new Retry(() => void this.#connect(), lifetime, WAITS);
    lifetime.addEventListener('abort', () => this.#hangUp());
  }

  start(): void {
    const signal = this.#lifetime;
    this.reconnect();
    if (!globalThis.document || signal.aborted) return;
    addEventListener('online', () => this.reconnect(), { signal });
    // The person may have signed in, in another tab.
    addEventListener('focus', () => this.#retry.isWaiting && this.reconnect(), { signal });
    shareConnections(
      {
        demand: this.#hooks.demand,
        wake: () => this.#retry.isWaiting || this.hurry(),
        rest: () => this.#current?.stateAt !== undefined && this.#hangUp(),
      },
      signal,
    );
  }

  reconnect(): void {
    this.#retry.now();
  }

  /** Connects now, unless it is connected or about to be. */
  hurry(): void {
    if (!this.#current) this.reconnect();
  }

  #hangUp(): void {
    this.#current?.controller.abort();
    this.#current = undefined;
  }

  async #connect(): Promise<void> {
    this.#hangUp();
    if (this.#lifetime.aborted) return;
    const attempt: { controller: AbortController; stateAt?: number } = { controller: new AbortController() };
    this.#current = attempt;
    try {
      await this.#read(attempt.controller, (event) => {
        if (event.type === 'update') attempt.stateAt ??= performance.now();
        this.#hooks.onEvent(event);
      });
    } catch (error) {
      if (this.#current !== attempt) return;
      this.#hangUp();
      this.#refusals = isRefusal(error) ? this.#refusals + 1 : 0;
      if (attempt.stateAt === undefined) this.#hooks.onFailure(error);
      // A stream that had been working is opened again at once, and the person is told only if that fails.
      const hasWorked = performance.now() - (attempt.stateAt ?? Infinity) > WAITS.longestMs;
      if (hasWorked) this.#retry.succeeded();
      this.#retry.failed(hasWorked ? 0 : this.#refusals ? backOff(this.#refusals - 1, WAITS_WHEN_REFUSED) : undefined);
    }
  }

  /** Only ever ends by throwing. */
  async #read(controller: AbortController, onEvent: StreamHooks['onEvent']): Promise<never> {
    const { signal } = controller;
    let heardAt = performance.now();
    const watchdog = setInterval(() => performance.now() - heardAt > SILENCE_MS && controller.abort(), HEARTBEAT_MS);
    try {
      const { body, headers } = await this.#hooks.open(signal);
      if (!body || !headers.get('content-type')?.includes('text/event-stream'))
        throw new ServerError(problems.failure('not-a-roundtable-server'), true);
      // An update is as large as the server lets a conversation's messages be.
      const parser = eventParser((event) => signal.aborted || onEvent(event as StreamEvent), Infinity);
      const [reader, decoder] = [body.getReader(), new TextDecoder()];
      const cancel = (): void => void reader.cancel().catch(() => undefined);
      if (signal.aborted) cancel();
      signal.addEventListener('abort', cancel);
      const read = (): Promise<Partial<ReadableStreamReadResult<Uint8Array>>> => reader.read().catch(() => ({}));
      for (let chunk = await read(); chunk.value; chunk = await read()) {
        heardAt = performance.now();
        parser.feed(decoder.decode(chunk.value, { stream: true }));
      }
      throw problems.error('stream-ended');
    } finally {
      clearInterval(watchdog);
    }
  }
}
