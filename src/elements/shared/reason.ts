import type { Failure } from '../../core/index.js';
import type { Translate } from '../../language/index.js';

/** A refusal in the reader's language. An adapter's restriction has no code, and is looked up like any text. */
export function reasonOf(refusal: Failure | undefined, t: Translate): string | undefined {
  return refusal?.problem ? t.failure(refusal.error, refusal.problem) : t(refusal?.error);
}
