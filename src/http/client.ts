import { backOff } from './back-off.js';
import { parseEndpoint } from './endpoint.js';
import { BackendError } from './errors.js';
import { open, readAll, type OpenResponse } from './exchange.js';
import { wellFormedJson } from './json.js';
import { rateLimiter, type RateLimit } from './rate-limit.js';
import { refusalOf } from './refusal.js';
import { sleep } from './waiting.js';

/** `null` removes a header that would otherwise be sent. */
export type HeaderValues = Headers | Record<string, string | null | undefined>;

export type HeaderSource = HeaderValues | (() => HeaderValues | Promise<HeaderValues>);

export async function readHeaders(source: HeaderSource | undefined): Promise<[string, string | null | undefined][]> {
  const given = (typeof source === 'function' ? await source() : source) ?? {};
  return given instanceof Headers ? [...given] : Object.entries(given);
}

export interface HttpOptions {
  endpoint?: string;
  /** Sent only to the origin of `endpoint`, as are `headers`. */
  apiKey?: string;
  /** A function is called before each request. */
  headers?: HeaderSource;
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
  /** Lets a refusal be recognised as one of pictures. */
  hasPictures?: boolean;
  retries?: number;
  signal: AbortSignal;
}

export interface Exchange extends OpenResponse {
  /** The error for a failure that the backend reports inside the response. It quotes no key. */
  explain(reported: unknown): BackendError;
}

/** Resolves once the server has accepted the request. */
export type HttpClient = (request: HttpRequest) => Promise<Exchange>;

const RETRY_WAITS = { firstMs: 550, longestMs: 30_000 };
const MAX_REFUSAL_LENGTH = 65_536;

export function httpClient(options: HttpOptions): HttpClient {
  const { timeout = 120_000, rateLimit = { burst: 100, perSecond: 2 }, fetch: send } = options;
  const waitForTurn = rateLimit && rateLimiter(rateLimit);

  /** Adds to `secrets` whatever in them must never be shown. */
  async function headersFor({ url, body, headers, keyHeader }: HttpRequest, secrets: string[]): Promise<Headers> {
    const all = new Headers(headers);
    if (body) all.set('content-type', 'application/json');
    if (!options.endpoint?.trim() || parseEndpoint(options.endpoint).origin !== url.origin) return all;

    const key = options.apiKey?.trim();
    const entries = await readHeaders(options.headers);
    if (key) entries.unshift(keyHeader ? [keyHeader, key] : ['authorization', `Bearer ${key}`]);
    for (const [name, value] of entries) {
      try {
        if (value === null) all.delete(name);
        else if (value) all.set(name, value);
      } catch {
        throw new BackendError('header-invalid', { name });
      }
      if (value) secrets.push(...`${value}`.split(/\s+/));
    }
    return all;
  }

  async function attempt(request: HttpRequest, secrets: string[]): Promise<Exchange> {
    const { url, method = 'POST', hasPictures, signal } = request;
    const headers = await headersFor(request, secrets);
    // A redirect would carry the author's headers to wherever it points.
    const redirect = secrets.length > 0 ? 'error' : 'follow';
    const body = request.body === undefined ? undefined : wellFormedJson(request.body);
    const opened = await open(
      async (signal) => (send ?? fetch)(url.href, { method, headers, body, redirect, signal }),
      { origin: url.origin, signal, timeout },
    );
    const asked = { secrets, hasPictures };
    if (opened.response.ok) return { ...opened, explain: (reported) => refusalOf(reported, asked) };
    throw refusalOf(await readAll(opened, MAX_REFUSAL_LENGTH), asked, opened.response);
  }

  return async (request) => {
    const { signal, retries = options.retries ?? 2 } = request;
    const secrets: string[] = [];
    for (let failures = 0; ; failures++) {
      if (waitForTurn) await waitForTurn(signal);
      try {
        return await attempt(request, secrets);
      } catch (error) {
        const asked = error instanceof BackendError ? error.retryAfter : undefined;
        if (asked === undefined || asked > RETRY_WAITS.longestMs || failures >= retries) throw error;
        await sleep(asked || backOff(failures, RETRY_WAITS), signal);
      }
    }
  };
}

/** Makes a request whose answer is one JSON object. */
export async function requestJson<Body>(client: HttpClient, request: HttpRequest): Promise<Body> {
  const body = await readAll(await client(request));
  if (body && typeof body === 'object') return body as Body;
  throw new BackendError('backend-not-json', { origin: request.url.origin });
}
