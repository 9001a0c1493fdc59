import type { Control } from '../../core/index.js';
import type { ConversationStore } from '../../store/index.js';

/** Whether the backend can honour a control. If not, the person is told why. */
export function allows(store: ConversationStore, control: Control): boolean {
  const refusal = store.$restrictions.get()[control];
  if (refusal) store.notify({ kind: 'refused', detail: refusal });
  return !refusal;
}
