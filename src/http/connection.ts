import { CUT_SHORT, tooLarge } from './errors.js';

const MAX_RESPONSE_MEGABYTES = 128;

export interface Connection {
  response: Response;
  /** The next piece of the body, or nothing at its end. */
  read(): Promise<string | undefined>;
  /** Must be called, however the reading ends. */
  close(): void;
}

/** Makes one request, which `signal` and `timeout` milliseconds of silence each abort. */
export async function connect(
  send: (signal: AbortSignal) => Promise<Response>,
  { origin, signal, timeout }: { origin: string; signal: AbortSignal; timeout: number },
): Promise<Connection> {
  signal.throwIfAborted();
  const controller = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let heardAt = Date.now();

  function close(): void {
    clearTimeout(timer);
    signal.removeEventListener('abort', close);
    controller.abort();
  }

  function watch(): void {
    const left = heardAt + timeout - Date.now();
    if (left > 0) timer = setTimeout(watch, Math.min(left, 60_000));
    else close();
  }

  function fail(error: Error): never {
    const hasTimedOut = controller.signal.aborted;
    close();
    signal.throwIfAborted();
    throw hasTimedOut ? new Error(`The server sent nothing for ${timeout / 1000} s. Try again.`) : error;
  }

  signal.addEventListener('abort', close);
  watch();
  const response = await send(controller.signal).catch((cause: unknown) => {
    const message = `Could not reach ${origin}. Check that the server is running, allows this page (CORS) and does not redirect.`;
    return fail(Object.assign(new Error(message, { cause }), { retryAfter: 0 }));
  });

  const reader = (response.body ?? new Blob().stream()).getReader();
  const decoder = new TextDecoder();
  let size = 0;
  function decode({ value }: ReadableStreamReadResult<Uint8Array>): string | undefined {
    if (!value) return;
    heardAt = Date.now();
    size += value.length;
    if (size > MAX_RESPONSE_MEGABYTES * 2 ** 20) throw tooLarge('response', MAX_RESPONSE_MEGABYTES);
    return decoder.decode(value, { stream: true });
  }
  const lose = (cause: unknown): never => fail(new Error(CUT_SHORT, { cause }));
  return { response, close, read: () => reader.read().then(decode, lose) };
}
