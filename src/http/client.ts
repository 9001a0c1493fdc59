import { connect, type Connection } from './connection.js';
import { parseEndpoint } from './endpoint.js';
import { explained, type BackendError } from './errors.js';
import { rateLimiter, type RateLimit } from './rate-limit.js';
import { sleep } from './sleep.js';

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

export interface Exchange extends Connection {
  /** What no error about this exchange may quote. */
  secrets: readonly string[];
}

/** Resolves once the server has accepted the request. */
export type HttpClient = (request: HttpRequest) => Promise<Exchange>;

const LONGEST_RETRY_WAIT = 30_000;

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
      if (value) secrets.push(...`${value}`.split(/\s+/));
    }
    return all;
  }

  async function attempt(request: HttpRequest, secrets: string[]): Promise<Exchange> {
    const { url, method = 'POST', signal } = request;
    const headers = await headersFor(request, secrets);
    // A redirect would carry the author's headers to wherever it points.
    const redirect = secrets.length > 0 ? 'error' : 'follow';
    const body = JSON.stringify(request.body);
    const connection = await connect(
      async (signal) => (send ?? fetch)(url.href, { method, headers, body, redirect, signal }),
      { origin: url.origin, signal, timeout },
    );
    if (connection.response.ok) return { ...connection, secrets };
    throw await explained(connection, secrets);
  }

  return async (request) => {
    const { signal, retries = options.retries ?? 2 } = request;
    const secrets: string[] = [];
    for (let failures = 0; ; failures++) {
      if (waitForTurn) await waitForTurn(signal);
      try {
        return await attempt(request, secrets);
      } catch (error) {
        const asked = (error as BackendError | undefined)?.retryAfter;
        if (asked === undefined || asked > LONGEST_RETRY_WAIT || failures >= retries) throw error;
        await sleep(asked || Math.min(400 * 2 ** failures * (1 + Math.random() / 2), LONGEST_RETRY_WAIT), signal);
      }
    }
  };
}
