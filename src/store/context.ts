import { failureOf, MAX_CONTEXT_LENGTH, type Failure, type Json } from '../core/index.js';
import { problems } from './problems.js';
import type { Settings } from './types/index.js';

/** A copy of the page's context as it is now. Where there can be none, the request goes on without it. */
export function readContext({ context }: Settings, onFailure: (failure: Failure) => void): Json | undefined {
  try {
    const value: unknown = typeof context === 'function' ? context() : context;
    if (value instanceof Promise) throw new TypeError('"context" has to return JSON, not a promise.');
    const json = JSON.stringify(value ?? undefined) as string | undefined;
    if (json === undefined) return undefined;
    if (json.length <= MAX_CONTEXT_LENGTH) return JSON.parse(json) as Json;
    onFailure(problems.failure('context-too-large', { count: json.length, limit: MAX_CONTEXT_LENGTH }));
  } catch (error) {
    onFailure(problems.failure('context-unreadable', { reason: failureOf(error).error }));
  }
  return undefined;
}
