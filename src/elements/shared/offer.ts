import { isForbidden, type Failure } from '../../core/index.js';

/**
 * Whether a control with this refusal is shown. One that is not this person's to use is left out. One that only the
 * backend rules out stays, disabled, and gives the reason.
 */
export function isOffered(refusal: Failure | undefined): boolean {
  return !refusal || !(isForbidden(refusal) || refusal.problem?.code === 'locked');
}
