import { isForbidden, type Edit } from '../../../core/index.js';
import type { Action, Panel } from '../../../setup/index.js';

/** Whether the person's rights and the backends allow this change at all, now or later. The server runs the same check. */
export function allows({ store }: Pick<Panel, 'store'>, edit: Edit): boolean {
  const refusal = store.check(edit);
  return !refusal || !(isForbidden(refusal) || store.$refusals.get()[edit.type]);
}

/** An action that makes `edit`: none where that is not offered, and one that says why where it only has to wait. */
export function offer<About extends unknown[]>(panel: Panel, edit: Edit, action: Action<About>): Action<About>[] {
  if (!allows(panel, edit)) return [];
  const refusal = panel.store.check(edit);
  return [{ ...action, refusal: action.refusal ?? (refusal && panel.t.failure(refusal.error, refusal.problem)) }];
}
