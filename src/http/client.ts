import { parseEndpoint } from './endpoint.js';
import { backendError, CUT_SHORT, redact, type BackendError } from './errors.js';
import { rateLimiter, sleep, type RateLimit } from './rate-limit.js';

/** `null` removes a header that would otherwise be sent. */
export type HeaderValues = Headers | Record<string, string | null | undefined>;

export interface HttpOptions {
  endpoint?: string;
  /** Sent only to the origin of `endpoint`, as are `headers`. */
  apiKey?: string;
  /** A function is called before each request. */
  headers?: HeaderValues | (() => HeaderValues | Promise<HeaderValues>);
  fetch?: typeof fetch;
  /** How long the server may stay silent, in milliseconds. 120,000 by default. */
  timeout?: number;
  /** How often a request that failed before its first byte is repeated. 2 by default. */
  retries?: number;
  /** By default 100 requests at once, then 2 a second. */
  rateLimit?: RateLimit | false;
}

export interface HttpRequest {
  url: URL;
  method?: 'GET' | 'POST';
  /** Sent as JSON. */
  body?: unknown;
  headers?: Record<string, string>;
  /** The header that takes the bare key, in place of `Authorization: Bearer`. */
  keyHeader?: string;
  retries?: number;
  signal: AbortSignal;
}

export interface Exchange {
  /** The response's body as it arrives. Ending the iteration closes the connection. */
  text: AsyncGenerator<string>;
  /** Makes an error about this exchange fit to be shown. */
  redact(error: unknown): unknown;
}

export type HttpClient = (request: HttpRequest) => Exchange;

const LONGEST_RETRY_WAIT = 30_000;
const MAX_ERROR_LENGTH = 65_536;
const MAX_RESPONSE_MEGABYTES = 128;

export function parseOrKeep(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

export function httpClient(options: HttpOptions): HttpClient {
  const { timeout = 120_000, rateLimit = { burst: 100, perSecond: 2 }, fetch: send } = options;
  const waitForTurn = rateLimit && rateLimiter(rateLimit);

  /** Adds to `secrets` whatever in them must never be shown. */
  async function headersFor({ url, body, headers, keyHeader }: HttpRequest, secrets: string[]): Promise<Headers> {
    const all = new Headers(headers);
    if (body) all.set('content-type', 'application/json');
    if (!options.endpoint?.trim() || parseEndpoint(options.endpoint).origin !== url.origin) return all;

    const key = options.apiKey?.trim();
    const given = (typeof options.headers === 'function' ? await options.headers() : options.headers) ?? {};
    const entries = given instanceof Headers ? [...given] : Object.entries(given);
    if (key) entries.unshift(keyHeader ? [keyHeader, key] : ['authorization', `Bearer ${key}`]);
    for (const [name, value] of entries) {
      try {
        if (value === null) all.delete(name);
        else if (value) all.set(name, value);
      } catch {
        throw new Error(`The "${name}" header has a character that cannot be sent. Enter the key again.`);
      }
      // Shorter values, such as "true", would blank out ordinary words.
      secrets.push(...(`${value}`.match(/\S{8,}$/) ?? []));
    }
    return all;
  }

  async function* attempt(request: HttpRequest, secrets: string[]): AsyncGenerator<string> {
    const { url, method = 'POST', signal } = request;
    const headers = await headersFor(request, secrets);
    const body = JSON.stringify(request.body);
    signal.throwIfAborted();

    const connection = new AbortController();
    const close = (): void => connection.abort();
    let heardAt = performance.now();
    const watch = (): void => {
      const left = heardAt + timeout - performance.now();
      if (left > 0) timer = setTimeout(watch, Math.min(left, 60_000));
      else close();
    };
    let timer = setTimeout(watch);
    signal.addEventListener('abort', close);

    let response: Response | undefined;
    let refusal = '';
    let size = 0;
    try {
      // A redirect would carry the author's headers to wherever it points.
      const redirect = secrets.length > 0 ? 'error' : 'follow';
      response = await (send ?? fetch)(url.href, { method, headers, body, redirect, signal: connection.signal });
      const reader = response.body?.getReader();
      const decoder = new TextDecoder();
      while (reader && size <= MAX_RESPONSE_MEGABYTES * 2 ** 20 && refusal.length < MAX_ERROR_LENGTH) {
        const { done, value } = await reader.read();
        if (done) break;
        size += value.length;
        heardAt = performance.now();
        const text = decoder.decode(value, { stream: true });
        if (response.ok) yield text;
        else refusal += text;
      }
    } catch (cause) {
      signal.throwIfAborted();
      if (connection.signal.aborted) {
        throw new Error(`The server sent nothing for ${timeout / 1000} s. Try again, or raise "timeout".`, { cause });
      }
      const unreachable = `Could not reach ${url.origin}. Check that the server is running, allows this page (CORS) and does not redirect.`;
      throw Object.assign(new Error(response ? CUT_SHORT : unreachable, { cause }), size ? {} : { retryAfter: 0 });
    } finally {
      clearTimeout(timer);
      signal.removeEventListener('abort', close);
      close();
    }
    if (!response.ok) throw backendError(parseOrKeep(refusal), response);
    if (size > MAX_RESPONSE_MEGABYTES * 2 ** 20) throw tooLarge('response', MAX_RESPONSE_MEGABYTES);
  }

  async function* withRetries(request: HttpRequest, secrets: string[]): AsyncGenerator<string> {
    const { signal, retries = options.retries ?? 2 } = request;
    for (let failures = 0; ; failures++) {
      if (waitForTurn) await waitForTurn(signal);
      try {
        return yield* attempt(request, secrets);
      } catch (error) {
        const asked = (error as BackendError).retryAfter;
        if (asked === undefined || asked > LONGEST_RETRY_WAIT || failures >= retries) throw error;
        await sleep(asked || Math.min(400 * 2 ** failures * (1 + Math.random() / 2), LONGEST_RETRY_WAIT), signal);
      }
    }
  }

  return (request) => {
    const secrets: string[] = [];
    return {
      text: withRetries(request, secrets),
      redact: (error) => (error instanceof Error ? redact(error, secrets) : error),
    };
  };
}

export function tooLarge(what: string, megabytes: number): Error {
  return new Error(`The server sent more than ${megabytes} MB in one ${what}. Check the endpoint.`);
}
