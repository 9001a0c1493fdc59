import { parseEndpoint, withPath } from '../../http/index.js';
import { VISITOR_HEADER, type ErrorBody } from '../../protocol/index.js';

type HeaderValues = Record<string, string>;

/** What the client says about the person. */
export interface Introduction {
  headers?: HeaderValues | (() => HeaderValues | Promise<HeaderValues>);
  userName?: string;
}

/** The server said no, and would say so again. */
export class Refusal extends Error {}

interface Visitor {
  secret?: string;
  /** Later requests wait for the first, so that they do not each get an identity of their own. */
  introduced?: Promise<unknown>;
}

/** A page is one visitor. In Node, where one process may act for many people, each connection is. */
const pageVisitors = new Map<string, Visitor>();

export interface ApiRequest {
  query?: Record<string, string | number>;
  /** Sent as JSON, by POST. */
  body?: unknown;
  signal?: AbortSignal;
}

export type Api = (action: string, request?: ApiRequest) => Promise<Response>;

/** Makes requests to the server. They throw unless the answer is a success. */
export function serverApi(endpoint: string, introduce: () => Introduction, ownFetch?: typeof fetch): Api {
  const base = parseEndpoint(endpoint);
  const visitor = pageVisitors.get(base.origin) ?? {};
  if (globalThis.document) pageVisitors.set(base.origin, visitor);

  async function send(action: string, { query = {}, body, signal }: ApiRequest): Promise<Response> {
    const options = introduce();
    const url = withPath(base, (path) => `${path}/${action}`);
    for (const [name, value] of Object.entries({ ...query, name: options.userName })) {
      if (value !== undefined) url.searchParams.set(name, String(value));
    }
    const headers = new Headers(typeof options.headers === 'function' ? await options.headers() : options.headers);
    if (visitor.secret) headers.set(VISITOR_HEADER, visitor.secret);
    if (body) headers.set('content-type', 'application/json');
    const init = { method: body ? 'POST' : 'GET', headers, body: JSON.stringify(body), signal };
    const response = await (ownFetch ?? fetch)(url.href, { ...init, credentials: 'include' }).catch((cause) => {
      const hint = 'Check the connection. A page on another origin has to be in the server\'s "origins" (CORS).';
      throw new Error(`${url.origin} cannot be reached. ${hint}`, { cause });
    });
    visitor.secret ??= response.headers.get(VISITOR_HEADER) ?? undefined;
    return response;
  }

  return async (action, request = {}) => {
    const sending = visitor.introduced?.then(() => send(action, request)) ?? send(action, request);
    visitor.introduced ??= sending.catch(() => undefined);
    const response = await sending;
    if (response.ok) return response;

    const { status } = response;
    const told = (await response.json().catch(() => undefined)) as Partial<ErrorBody> | undefined;
    if (typeof told?.error === 'string') throw told.temporary ? new Error(told.error) : new Refusal(told.error);
    // Something in front of the server answered.
    if (status >= 500 || status === 408 || status === 429) throw new Error(`The server answered ${status}.`);
    throw new Refusal(`The server answered ${status}. Check the endpoint, and any proxy in front of it.`);
  };
}
