import { ProblemError, type ProblemValues } from '../core/index.js';
import { problems } from './problems.js';

type Code = keyof typeof problems.wordings;
type Details = Partial<Pick<BackendError, 'status' | 'retryAfter' | 'reason' | 'param'>> & ErrorOptions;

/** A request that failed. It holds no key, but may quote an address or the backend's words. */
export class BackendError extends ProblemError {
  /** Set where a smaller request may succeed. */
  readonly code?: 'context-overflow' | 'pictures-refused';
  readonly status?: number;
  /** Set when the same request may yet succeed: the milliseconds that the server asked for, or 0. */
  readonly retryAfter?: number;
  /** The backend's own words. */
  readonly reason?: string;
  /** The field of the request that the backend objects to, if it says. */
  readonly param?: string;

  constructor(code: Code, values?: ProblemValues, { cause, ...details }: Details = {}) {
    const { error, problem } = problems.failure(code, values);
    super(error, problem, cause === undefined ? undefined : { cause });
    if (code === 'context-overflow' || code === 'pictures-refused') this.code = code;
    Object.assign(this, details);
  }
}
