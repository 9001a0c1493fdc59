import type { AdapterEvent } from '../../core/adapter.js';
import type { TextPart } from '../../core/types.js';
import type { Exchange } from '../../http/client.js';
import { backendError, CUT_SHORT, redact } from '../../http/errors.js';
import { eventParser } from '../../http/sse.js';
import { thinkSplitter } from './think-tags.js';

const NO_REPLY = 'The server sent no reply in this protocol. Check the endpoint and the backend, or try again.';

/** Where a protocol's decoder puts what it reads. */
export class Reply {
  /** The protocol's terminal event came. Without it the reply fails; after it a lost connection does no harm. */
  finished = false;
  /** Nothing more can follow, so reading stops. */
  closed = false;
  isEmpty = true;
  #ready: AdapterEvent[] = [];
  readonly #splitter = thinkSplitter((event) => this.#ready.push(event));
  /** Text that arrives in one read becomes one event, which spares everything downstream a step for each token. */
  #writing?: TextPart;

  emit(event: AdapterEvent): void {
    this.#endWriting();
    this.#splitter.push(event);
  }

  #endWriting(): void {
    if (this.#writing) this.#splitter.push(this.#writing);
    this.#writing = undefined;
  }

  write(type: TextPart['type'], text: unknown): void {
    if (!text || typeof text !== 'string') return;
    if (this.#writing?.type === type) this.#writing.text += text;
    else {
      this.#endWriting();
      this.#writing = { type, text };
    }
  }

  /** Hands over the events so far. With `isLast`, nothing is held back. */
  take(isLast = false): AdapterEvent[] {
    this.#endWriting();
    if (isLast) this.#splitter.flush();
    const events = this.#ready;
    this.#ready = [];
    if (events.length > 0) this.isEmpty = false;
    return events;
  }
}

/** Reads one protocol. It throws when an event says that the reply failed. */
export interface Decoder<WireEvent> {
  read(event: WireEvent): void;
  /** The stream said `[DONE]`. */
  done?(): void;
  /** The stream is over, and the reply was finished. */
  end?(): void;
}

/**
 * Streams a reply. Whatever came before a failure is yielded before that failure is thrown.
 * Adapters return this generator itself, since passing it through `yield*` has a cost for each token.
 */
export async function* readReply<WireEvent>(
  signal: AbortSignal,
  open: () => Promise<Exchange>,
  createDecoder: (reply: Reply) => Decoder<WireEvent>,
): AsyncGenerator<AdapterEvent> {
  const reply = new Reply();
  const decoder = createDecoder(reply);
  const parser = eventParser((data, name) => {
    if (reply.closed) return;
    if (data === '[DONE]') {
      reply.closed = true;
      decoder.done?.();
    } else if (name === 'error' || (data as { error?: unknown } | null)?.error) throw backendError(data);
    else if (data && typeof data === 'object') decoder.read(data as WireEvent);
    else if (name !== 'ping') throw new Error(NO_REPLY);
  });

  const { read, close, secrets } = await open();
  let failure: unknown;
  let isDecoding = false;
  try {
    while (!reply.closed) {
      const text = await read();
      isDecoding = true;
      if (text === undefined) break;
      parser.feed(text);
      isDecoding = false;
      for (const event of reply.take()) {
        yield event;
        signal.throwIfAborted();
      }
    }
    parser.end();
  } catch (error) {
    if (isDecoding || !reply.finished) failure = error;
  } finally {
    close();
  }
  signal.throwIfAborted();
  if (reply.finished && !failure) decoder.end?.();
  for (const event of reply.take(true)) {
    yield event;
    signal.throwIfAborted();
  }
  if (!reply.finished) failure ??= new Error(reply.isEmpty ? NO_REPLY : CUT_SHORT);
  if (failure) throw redact(failure, secrets);
}
