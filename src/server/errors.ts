import type { Failure, Problem } from '../core/index.js';
import { problems, type ServerProblem } from './problems.js';

export type ErrorStatus = 400 | 401 | 403 | 404 | 413 | 415 | 422 | 429 | 500 | 503;

/** An answer for the client. Any other error stays on the server. */
export class HttpError extends Error {
  readonly problem?: Problem;

  constructor(
    readonly status: ErrorStatus,
    { error, problem }: Failure,
    readonly details: { retryAfter?: number; temporary?: boolean } = {},
  ) {
    super(error);
    this.problem = problem;
  }
}

/** A request that no page of ours makes, so it is told in English, for whoever wrote the client. */
export function malformed(error: string, status: ErrorStatus = 400): HttpError {
  return new HttpError(status, { error });
}

export function forbidden(failure: Failure): HttpError {
  return new HttpError(403, failure);
}

export function unavailable(code: ServerProblem = 'server-database-down'): HttpError {
  return new HttpError(503, problems.failure(code), { retryAfter: 1, temporary: true });
}

export function isMissingModule(error: unknown): boolean {
  return !!(error as { code?: string }).code?.endsWith('MODULE_NOT_FOUND');
}

/** Loads an optional peer. */
export async function peer<Code>(names: string, loading: Promise<Code>): Promise<Code> {
  try {
    return await loading;
  } catch (cause) {
    if (!isMissingModule(cause)) throw cause;
    throw new Error(`The roundtable server needs more packages. Install them with: npm install ${names}`, { cause });
  }
}

/** All that a server with no set-up needs, so that one command is enough. */
export const USUAL_PEERS = 'hono @hono/node-server libsql';

const REPEAT_MS = 10_000;

/** An outage fails a thousand conversations in the same way, and the log needs to say so once. */
export function withoutRepeats(onError: (error: unknown) => void): (error: unknown) => void {
  let last = { text: '', at: 0 };
  return (error) => {
    if (String(error) === last.text && performance.now() - last.at < REPEAT_MS) return;
    last = { text: String(error), at: performance.now() };
    onError(error);
  };
}
