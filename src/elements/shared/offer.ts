import { isForbidden, type Failure } from '../../core/index.js';
import type { Translate } from '../../language/index.js';

/**
 * Whether a control with this refusal is shown. One that is not this person's to use is left out. One that only the
 * backend rules out stays, disabled, and gives the reason.
 */
export function isOffered(refusal: Failure | undefined): boolean {
  return !refusal || !(isForbidden(refusal) || refusal.problem?.code === 'locked');
}

/** A refusal in the reader's language. An adapter's restriction has no code, and is looked up like any text. */
export function reasonOf(refusal: Failure | undefined, t: Translate): string | undefined {
  return refusal?.problem ? t.failure(refusal.error, refusal.problem) : t(refusal?.error);
}
