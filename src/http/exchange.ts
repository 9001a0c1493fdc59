import { BackendError } from './errors.js';
import { parseOrKeep } from './json.js';
import { watchSilence } from './silence.js';

const MAX_RESPONSE_MEGABYTES = 128;

export interface OpenResponse {
  response: Response;
  /** The next piece of the body, or nothing at its end. */
  read(): Promise<string | undefined>;
  /** Must be called, however the reading ends. */
  close(): void;
}

/** Makes one request, which `signal` and `timeout` milliseconds of silence each abort. */
export async function open(
  send: (signal: AbortSignal) => Promise<Response>,
  { origin, signal, timeout }: { origin: string; signal: AbortSignal; timeout: number },
): Promise<OpenResponse> {
  signal.throwIfAborted();
  const controller = new AbortController();
  const silence = watchSilence(origin, timeout, close);

  function close(): void {
    silence.end();
    signal.removeEventListener('abort', close);
    controller.abort();
  }

  function fail(error: Error): never {
    const hasTimedOut = controller.signal.aborted;
    close();
    signal.throwIfAborted();
    throw hasTimedOut ? new BackendError('backend-silent', { seconds: timeout / 1000 }) : error;
  }

  signal.addEventListener('abort', close);
  const response = await send(controller.signal).catch((cause: unknown) =>
    fail(new BackendError('backend-unreachable', { origin }, { cause, retryAfter: 0 })),
  );

  const reader = (response.body ?? new Blob().stream()).getReader();
  const decoder = new TextDecoder();
  let size = 0;
  function decode({ value }: ReadableStreamReadResult<Uint8Array>): string | undefined {
    if (!value) return;
    silence.heard();
    size += value.length;
    if (size <= MAX_RESPONSE_MEGABYTES * 2 ** 20) return decoder.decode(value, { stream: true });
    throw new BackendError('backend-response-too-large', { megabytes: MAX_RESPONSE_MEGABYTES });
  }
  const lose = (cause: unknown): never => fail(new BackendError('backend-cut-short', undefined, { cause }));
  return { response, close, read: () => reader.read().then(decode, lose) };
}

/** The whole body, or about `limit` characters of it: parsed if it is JSON, and otherwise as text. */
export async function readAll({ read, close }: OpenResponse, limit = Infinity): Promise<unknown> {
  let text = '';
  try {
    for (let piece; text.length < limit && (piece = await read()) !== undefined;) text += piece;
  } finally {
    close();
  }
  return parseOrKeep(text);
}
