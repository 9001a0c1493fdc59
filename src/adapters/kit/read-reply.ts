import type { AdapterEvent } from '../../core/index.js';
import { BackendError, eventParser, type Exchange } from '../../http/index.js';
import { problems } from '../problems.js';
import type { RequestBody } from './corrections.js';
import { Reply, ReportedFailure } from './reply.js';
import { ThinkSplitter } from './think-tags.js';

type Amendment = (body: RequestBody) => RequestBody;

/** Reads one protocol. It calls `reply.fail` when an event says that the reply failed. */
export interface Decoder<WireEvent> {
  read(event: WireEvent): void;
  /** The stream said `[DONE]`. */
  done?(): void;
  /** The stream is over, and was finished. If the backend has only paused, returns how to ask it for the rest. */
  end?(): Amendment | undefined;
}

function feeder<WireEvent>(reply: Reply, decoder: Decoder<WireEvent>): (text: string | undefined) => void {
  const parser = eventParser((data, name) => {
    if (reply.closed) return;
    if (data === '[DONE]') {
      reply.closed = true;
      decoder.done?.();
    } else if (name === 'error' || (data as { error?: unknown } | null)?.error) reply.fail(data);
    else if (data && typeof data === 'object') decoder.read(data as WireEvent);
    else if (name !== 'ping') throw problems.error('backend-no-reply');
  });
  return (text) => {
    if (text !== undefined) return parser.feed(text);
    parser.end();
    reply.closed = true;
  };
}

/**
 * Streams a reply. Whatever came before a failure is yielded before that failure is thrown.
 * Adapters return this generator itself, since passing it through `yield*` has a cost for each token.
 */
export async function* readReply<WireEvent>(
  signal: AbortSignal,
  open: (amend?: Amendment) => Promise<Exchange>,
  createDecoder: (reply: Reply) => Decoder<WireEvent>,
): AsyncGenerator<AdapterEvent> {
  const reply = new Reply();
  const decoder = createDecoder(reply);
  const splitter = new ThinkSplitter();
  let amend: Amendment | undefined;
  do {
    const { read, close, explain } = await open(amend);
    const feed = feeder(reply, decoder);
    reply.finished = reply.closed = false;
    let failure: unknown;
    try {
      while (!reply.closed) {
        let text: string | undefined;
        try {
          text = await read();
        } catch (error) {
          if (reply.finished) break;
          throw error;
        }
        feed(text);
        for (const event of splitter.split(reply.take())) {
          signal.throwIfAborted();
          yield event;
        }
      }
      if (!reply.finished)
        throw reply.isEmpty ? problems.error('backend-no-reply') : new BackendError('backend-cut-short');
      amend = decoder.end?.();
    } catch (error) {
      failure = error instanceof ReportedFailure ? explain(error.body) : error;
    } finally {
      close();
    }
    for (const event of [...splitter.split(reply.take()), ...splitter.end()]) {
      signal.throwIfAborted();
      yield event;
    }
    signal.throwIfAborted();
    if (failure) throw failure;
  } while (amend);
}
