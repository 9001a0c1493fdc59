import { isForbidden, type Edit, type Failure } from '../../../core/index.js';
import type { Action, Panel } from '../../../setup/index.js';

/** Whether the person's rights and the backends allow this change at all, now or later. The server runs the same check. */
export function allows({ store }: Pick<Panel, 'store'>, edit: Edit): boolean {
  return isPassing(store.check(edit), edit, store);
}

function isPassing(refusal: Failure | undefined, { type }: Edit, store: Panel['store']): boolean {
  return !refusal || !(isForbidden(refusal) || store.$refusals.get()[type]);
}

/** An action that makes `edit`: none where that is not offered, and one that says why where it only has to wait. */
export function offer<About extends unknown[]>(panel: Panel, edit: Edit, action: Action<About>): Action<About>[] {
  const refusal = panel.store.check(edit);
  if (!isPassing(refusal, edit, panel.store)) return [];
  return [{ ...action, refusal: action.refusal ?? (refusal && panel.t.failure(refusal.error, refusal.problem)) }];
}
