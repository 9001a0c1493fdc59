import { failureOf } from '../../core/index.js';
import type { ConversationStore } from '../../store/index.js';

/** Why the last attempt on each store failed. The next one makes that old news. */
const lastErrors = new WeakMap<ConversationStore, string>();

/** Runs an action, and shows a notice if it fails. Resolves to whether it worked. */
export async function attempt(store: ConversationStore, action: () => unknown): Promise<boolean> {
  if (store.$notices.get().some(({ kind, detail }) => kind === 'refused' && detail === lastErrors.get(store)))
    store.dismissNotice('refused');
  try {
    await action();
    return true;
  } catch (thrown) {
    const { error, problem } = failureOf(thrown);
    lastErrors.set(store, error);
    store.notify({ kind: 'refused', detail: error, problem });
    return false;
  }
}
