import type { Failure, Problem } from '../../core/index.js';
import { parseEndpoint, withPath } from '../../http/index.js';
import { VISITOR_HEADER, type ErrorBody } from '../../protocol/index.js';
import type { Settings } from '../../store/index.js';
import { problems } from './problems.js';
import { fetchWithProgress } from './upload.js';
import { Visitor } from './visitor.js';

const PATIENCE_MS = 10_000;
/** A request gets another millisecond for each so many characters, which is what 40 kbit/s carry. */
const CHARACTERS_A_MS = 5;

export interface ServerAddress {
  endpoint: string;
  fetch?: typeof fetch;
}

export interface ApiRequest {
  query?: Record<string, string | number>;
  /** Sent by POST: a `Blob` as it is, and anything else as JSON. */
  body?: unknown;
  /** Told which share of the body has gone out. A page's own `fetch` cannot tell. */
  onProgress?(share: number): void;
  signal?: AbortSignal;
}

/** An answer other than a success. */
export class ServerError extends Error {
  readonly problem?: Problem;

  /** With `isFinal`, the server has said no and would say so again. */
  constructor(
    { error, problem }: Failure,
    readonly isFinal: boolean,
  ) {
    super(error);
    this.problem = problem;
  }
}

export function isRefusal(error: unknown): error is ServerError {
  return error instanceof ServerError && error.isFinal;
}

/** Whether the server wants to be told who is here. */
export function asksToSignIn({ problem }: Pick<Failure, 'problem'>): boolean {
  return problem?.code === 'sign-in-needed' || problem?.code === 'token-needed';
}

/** Whether a refusal is about who asks, and not about what was asked. */
export function isAboutPerson(refusal: Pick<Failure, 'problem'>): boolean {
  return asksToSignIn(refusal) || ['may-not-read', 'other-person'].includes(refusal.problem?.code ?? '');
}

async function errorIn(response: Response): Promise<ServerError> {
  const { status } = response;
  const told = (await response.json().catch(() => undefined)) as ErrorBody | undefined;
  if (typeof told?.error === 'string') return new ServerError(told, !told.temporary);
  // Something in front of the server answered.
  if (status === 413) return new ServerError(problems.failure('proxy-too-large'), true);
  const isPassing = status >= 500 || status === 408 || status === 429;
  return new ServerError(problems.failure(isPassing ? 'server-answered' : 'server-not-found', { status }), !isPassing);
}

/** Makes requests to the server, for the person whom the settings describe. */
export class ServerApi {
  readonly base: URL;
  readonly visitor: Visitor;

  readonly #fetch?: typeof fetch;
  readonly #getSettings: () => Settings;
  #hasHinted = false;

  constructor({ endpoint, fetch }: ServerAddress, getSettings: () => Settings) {
    this.base = withPath(parseEndpoint(endpoint), (path) => path);
    this.visitor = Visitor.at(this.base.origin);
    this.#fetch = fetch;
    this.#getSettings = getSettings;
  }

  /** The page's own headers, as they are now. */
  async readHeaders(): Promise<Headers> {
    const { headers } = this.#getSettings();
    return new Headers(typeof headers === 'function' ? await headers() : headers);
  }

  /** Resolves to the answer's JSON. */
  async ask<Answer>(action: string, request: ApiRequest = {}): Promise<Answer> {
    return (await this.requestInTime(action, request)).json();
  }

  /** A request that gets no answer is given up, so that no two attempts overlap. */
  requestInTime(action: string, request: ApiRequest): Promise<Response> {
    const controller = new AbortController();
    const { body } = request;
    const waitMs =
      PATIENCE_MS + (body instanceof Blob ? body.size : (JSON.stringify(body)?.length ?? 0)) / CHARACTERS_A_MS;
    const timer = setTimeout(() => controller.abort(), waitMs);
    const answering = this.request(action, { ...request, signal: controller.signal });
    return answering.finally(() => clearTimeout(timer));
  }

  /** Throws unless the answer is a success. */
  async request(action: string, request: ApiRequest): Promise<Response> {
    const send = (): Promise<Response> => this.#send(action, request);
    const sending = this.visitor.introduced?.then(send) ?? send();
    this.visitor.introduced ??= sending.catch(() => undefined);
    const response = await sending;
    if (!response.ok) throw await errorIn(response);
    return response;
  }

  /** A browser does not tell a script that it was CORS which stopped a request. */
  #hintAtOrigins(): void {
    if (this.#hasHinted || !globalThis.location || location.origin === this.base.origin) return;
    this.#hasHinted = true;
    console.warn(`If ${this.base.origin} is running, check that its "origins" has ${location.origin} (CORS).`);
  }

  async #send(action: string, { query = {}, body, signal, onProgress }: ApiRequest): Promise<Response> {
    const { visitor } = this;
    const url = withPath(this.base, (path) => `${path}/${action}`);
    for (const [name, value] of Object.entries({ ...query, name: this.#getSettings().userName })) {
      if (value !== undefined) url.searchParams.set(name, String(value));
    }
    const headers = await this.readHeaders();
    if (visitor.secret && !headers.has(VISITOR_HEADER)) headers.set(VISITOR_HEADER, visitor.secret);
    const isFile = body instanceof Blob;
    if (body) headers.set('content-type', isFile ? 'application/octet-stream' : 'application/json');
    const init = { method: body ? 'POST' : 'GET', headers, body: isFile ? body : JSON.stringify(body), signal };
    const send = this.#fetch ?? (onProgress && globalThis.document ? fetchWithProgress(onProgress) : fetch);
    const response = await send(url.href, { ...init, credentials: 'include' }).catch((cause) => {
      if (!signal?.aborted) this.#hintAtOrigins();
      throw problems.error('server-unreachable', { origin: url.origin }, { cause });
    });
    const secret = response.headers.get(VISITOR_HEADER);
    if (secret && !visitor.secret) visitor.keep(secret);
    return response;
  }
}
