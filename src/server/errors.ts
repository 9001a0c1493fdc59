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
