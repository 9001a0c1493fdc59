import type { Connection } from './connection.js';

export interface BackendError extends Error {
  code?: 'context-overflow';
  status?: number;
  /** Set when the same request may yet succeed: the milliseconds that the server asked for, or 0. */
  retryAfter?: number;
}

export const CUT_SHORT = 'The connection closed before the reply was complete. Try again.';

/** A failure that a backend reported inside a stream. Its `body` may quote a key, so only `explained` passes it on. */
export class ReportedFailure extends Error {
  constructor(readonly body: unknown) {
    super();
  }
}

let wording: typeof import('./explain.js') | undefined;

/** The error for a refused request or a reported failure. If its wording cannot be loaded, it says the least. */
export async function explained(
  failure: Connection | ReportedFailure,
  secrets: readonly string[],
): Promise<BackendError> {
  wording ??= await import('./explain.js').catch(() => undefined);
  if (wording) return wording.explain(failure, secrets);
  const { response, close } = failure as Partial<Connection>;
  close?.();
  return Object.assign(new Error(`${whatHappened(response)}. Try again.`), { status: response?.status });
}

export function whatHappened(response?: Response): string {
  return response ? `The server answered ${response.status}` : 'The server reported an error';
}

export function tooLarge(what: string, megabytes: number): Error {
  return new Error(`The server sent more than ${megabytes} MB in one ${what}. Check the endpoint.`);
}
