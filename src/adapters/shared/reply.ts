import type { AdapterEvent } from '../../core/adapter.js';
import type { Exchange } from '../../http/client.js';
import { backendError, CUT_SHORT } from '../../http/errors.js';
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
  #events: AdapterEvent[] = [];

  emit(event: AdapterEvent): void {
    this.isEmpty = false;
    this.#events.push(event);
  }

  /** Text that arrives in one read becomes one event, which spares everything downstream a step for each token. */
  write(type: 'text' | 'reasoning', text: unknown): void {
    if (!text || typeof text !== 'string') return;
    const last = this.#events.at(-1);
    if (last?.type === type && last.echo === undefined) last.text += text;
    else this.emit({ type, text });
  }

  take(): AdapterEvent[] {
    return this.#events.splice(0);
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

/** Streams a reply. Whatever came before a failure is yielded before that failure is thrown. */
export async function* readReply<WireEvent>(
  exchange: Exchange,
  signal: AbortSignal,
  createDecoder: (reply: Reply) => Decoder<WireEvent>,
): AsyncGenerator<AdapterEvent> {
  const reply = new Reply();
  const decoder = createDecoder(reply);
  const ready: AdapterEvent[] = [];
  const splitter = thinkSplitter((event) => ready.push(event));
  const collect = (): AdapterEvent[] => {
    reply.take().forEach(splitter.push);
    return ready.splice(0);
  };
  const parser = eventParser((data, name) => {
    if (reply.closed) return;
    if (data === '[DONE]') {
      reply.closed = true;
      decoder.done?.();
    } else if (name === 'error' || (data as { error?: unknown } | null)?.error) throw backendError(data);
    else if (data && typeof data === 'object') decoder.read(data as WireEvent);
    else if (name !== 'ping') throw new Error(NO_REPLY);
  });

  let failure: unknown;
  let isDecoding = false;
  try {
    for await (const text of exchange.text) {
      isDecoding = true;
      parser.feed(text);
      isDecoding = false;
      for (const event of collect()) {
        yield event;
        signal.throwIfAborted();
      }
      if (reply.closed) break;
    }
    isDecoding = true;
    parser.end();
  } catch (error) {
    if (isDecoding || !reply.finished) failure = error;
  }
  signal.throwIfAborted();
  if (!reply.finished) failure ??= new Error(reply.isEmpty ? NO_REPLY : CUT_SHORT);
  if (!failure) decoder.end?.();
  yield* collect();
  splitter.flush();
  yield* ready;
  if (failure) throw exchange.redact(failure);
}
