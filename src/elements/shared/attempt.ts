import { failureOf } from '../../core/index.js';
import type { ConversationStore } from '../../store/index.js';

/** Runs an action, and shows a notice if it fails. Resolves to whether it worked. */
export async function attempt(store: ConversationStore, action: () => unknown): Promise<boolean> {
  try {
    await action();
    return true;
  } catch (thrown) {
    const { error, problem } = failureOf(thrown);
    store.notify({ kind: 'refused', detail: error, problem });
    return false;
  }
}
