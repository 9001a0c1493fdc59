import type { AdapterEvent, TextPart } from '../../core/index.js';
import { CUT_SHORT, eventParser, explained, ReportedFailure, type Exchange } from '../../http/index.js';
import { thinkFilter } from './think-filter.js';

const NO_REPLY = 'The server sent no reply in this protocol. Check the endpoint and the backend, or try again.';

/** Where a protocol's decoder puts what it reads. */
export class Reply {
  /** The protocol's terminal event came. Without it the reply fails; after it a lost connection does no harm. */
  finished = false;
  /** Nothing more can follow, so reading stops. */
  closed = false;
  isEmpty = true;
  #ready: AdapterEvent[] = [];
  /** Text that arrives in one read becomes one event, which spares everything downstream a step for each token. */
  #writing?: TextPart;

  emit(event: AdapterEvent): void {
    this.#writing = undefined;
    this.#ready.push(event);
    this.isEmpty = false;
  }

  write(type: TextPart['type'], text: unknown): void {
    if (!text || typeof text !== 'string') return;
    if (this.#writing?.type === type) this.#writing.text += text;
    else {
      const event = { type, text };
      this.emit(event);
      this.#writing = event;
    }
  }

  /** Hands over the events so far. */
  take(): AdapterEvent[] {
    this.#writing = undefined;
    const events = this.#ready;
    this.#ready = [];
    return events;
  }
}

/** Reads one protocol. It throws when an event says that the reply failed. */
export interface Decoder<WireEvent> {
  /** Returns a promise while it loads code for this event. */
  read(event: WireEvent): void | Promise<void>;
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
  const filter = thinkFilter();
  let arrived: [data: unknown, name?: string][] = [];
  const parser = eventParser((data, name) => arrived.push([data, name]));

  function decode(data: unknown, name?: string): void | Promise<void> {
    if (reply.closed) return;
    if (data === '[DONE]') {
      reply.closed = true;
      decoder.done?.();
    } else if (name === 'error' || (data as { error?: unknown } | null)?.error) throw new ReportedFailure(data);
    else if (data && typeof data === 'object') return decoder.read(data as WireEvent);
    else if (name !== 'ping') throw new Error(NO_REPLY);
  }

  const { read, close, secrets } = await open();
  let failure: unknown;
  let isDecoding = false;
  try {
    while (!reply.closed) {
      const text = await read();
      isDecoding = true;
      if (text === undefined) parser.end();
      else parser.feed(text);
      for (const event of arrived) {
        const loading = decode(event[0], event[1]);
        if (loading) await loading;
      }
      arrived = [];
      if (text === undefined) break;
      isDecoding = false;
      // Waiting for nothing would still cost a step for each read.
      const events = filter(reply.take());
      for (const event of Array.isArray(events) ? events : await events) {
        signal.throwIfAborted();
        yield event;
      }
    }
  } catch (error) {
    if (isDecoding || !reply.finished) failure = error;
  } finally {
    close();
  }
  if (failure instanceof ReportedFailure) failure = await explained(failure, secrets);
  if (reply.finished && !failure) decoder.end?.();
  for (const event of await filter(reply.take(), true)) {
    signal.throwIfAborted();
    yield event;
  }
  signal.throwIfAborted();
  if (!reply.finished) failure ??= new Error(reply.isEmpty ? NO_REPLY : CUT_SHORT);
  if (failure) throw failure;
}
