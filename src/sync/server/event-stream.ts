import { createParser } from 'eventsource-parser';
import { Refusal, type Api } from './api.js';
import { HEARTBEAT_MS, type ServerEvent } from '../../protocol/index.js';

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;
const REFUSED_RETRY_MS = 30_000;
const SILENCE_MS = 2.5 * HEARTBEAT_MS;

export interface StreamListener {
  onEvent(event: ServerEvent): void;
  /** `attempt` has been replaced. */
  onAttempt(): void;
  /** Whether the store waits for nothing from the server, and whether anything in the page shows it. */
  demand?(): { isIdle: boolean; isShown: boolean };
}

/** Over HTTP/1.1 a browser has six connections to a host for all its tabs, and each stream takes one. */
const STREAMS_TO_SPARE = 2;
const REVIEW_MS = 400;
const pageStreams = new Set<EventStream>();

/** Keeps a conversation's event stream open. Each new one starts with the whole state, so nothing is replayed. */
export class EventStream {
  /** Resolves once the current stream has brought the state, and rejects if it cannot. */
  attempt: Promise<void> = Promise.resolve();

  readonly #open: (signal: AbortSignal) => Promise<Response>;
  readonly #listener: StreamListener;
  readonly #lifetime = new AbortController();
  #current?: AbortController;
  #timer?: ReturnType<typeof setTimeout>;
  #reviews?: ReturnType<typeof setInterval>;
  #failures = 0;
  #isResting = false;

  constructor(api: Api, conversation: string, listener: StreamListener) {
    this.#open = (signal) => api('events', { query: { conversation }, signal });
    this.#listener = listener;
    globalThis.addEventListener?.('online', () => this.reconnect(), { signal: this.#lifetime.signal });
    this.#connect();
    if (!globalThis.document) return;
    pageStreams.add(this);
    this.#reviews = setInterval(() => this.#review(), REVIEW_MS);
  }

  wake(): void {
    if (this.#isResting) this.reconnect();
  }

  reconnect(): void {
    this.#connect();
    this.#listener.onAttempt();
  }

  close(): void {
    this.#lifetime.abort();
    this.#hangUp();
    pageStreams.delete(this);
    clearInterval(this.#reviews);
  }

  /** Gives the connection up while nobody would see what it brings. */
  #review(): void {
    const { isIdle, isShown } = this.#listener.demand?.() ?? {};
    const isUnseen = document.hidden || (!isShown && pageStreams.size > STREAMS_TO_SPARE);
    if (!isIdle || !isUnseen) return this.wake();
    this.#isResting = true;
    this.#hangUp();
  }

  #hangUp(): void {
    clearTimeout(this.#timer);
    this.#current?.abort();
    this.#current = undefined;
  }

  #connect(): void {
    this.#isResting = false;
    this.#hangUp();
    if (this.#lifetime.signal.aborted) return;
    const controller = (this.#current = new AbortController());
    this.attempt = new Promise((resolve, reject) => {
      let openedAt: number | undefined;
      const onState = (): void => {
        openedAt ??= performance.now();
        resolve();
      };
      this.#read(controller, onState).catch((error: unknown) => {
        if (this.#current !== controller) return resolve(this.#current && this.attempt);
        reject(error);
        // A stream that had been working is opened again at once, and the person is told only if that fails.
        if (openedAt !== undefined && performance.now() - openedAt > LONGEST_RETRY_MS) this.#failures = 0;
        const backoff = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * (2 ** this.#failures++ - 1));
        const wait = error instanceof Refusal ? REFUSED_RETRY_MS : backoff * (0.5 + Math.random() / 2);
        this.#hangUp();
        this.#timer = setTimeout(() => this.reconnect(), wait);
      });
    });
    this.attempt.catch(() => undefined);
  }

  /** Only ever ends by throwing. */
  async #read(controller: AbortController, onState: () => void): Promise<never> {
    let heardAt = performance.now();
    const watchdog = setInterval(() => performance.now() - heardAt > SILENCE_MS && controller.abort(), HEARTBEAT_MS);
    const parser = createParser({
      onEvent: ({ data }) => {
        const event = JSON.parse(data) as ServerEvent;
        this.#listener.onEvent(event);
        if (event.type === 'update') onState();
      },
    });
    try {
      const { body, headers } = await this.#open(controller.signal);
      if (!body || !headers.get('content-type')?.includes('text/event-stream')) {
        throw new Refusal('The endpoint is not an agent-roundtable server. Check its path.');
      }
      const reader = body.getReader();
      const decoder = new TextDecoder();
      controller.signal.addEventListener('abort', () => void reader.cancel().catch(() => undefined));
      for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
        controller.signal.throwIfAborted();
        heardAt = performance.now();
        parser.feed(decoder.decode(chunk.value, { stream: true }));
      }
      throw new Error('The server closed the connection.');
    } finally {
      clearInterval(watchdog);
    }
  }
}
