import type { Adapter } from '../../core/index.js';
import type { Conversation } from '../../store/index.js';

/** In `backendState`, where every thread's key has a slash. A turn that is running would overwrite the thread's own. */
const KEY = 'paused';

/** Stores a backend's pause with the conversation, so that it holds on every instance and after a restart. */
export function keepingPause(adapter: Adapter, getConversation: () => Conversation): Adapter {
  if (!adapter.directsTurns) return adapter;
  return {
    ...adapter,
    respond: (turn, context) =>
      adapter.respond({ ...turn, paused: !!getConversation().head.backendState[KEY] }, context),
    async command(command, state) {
      const conversation = getConversation();
      const edit = {
        type: 'backend-state',
        key: KEY,
        state: command === 'pause',
        branchId: conversation.head.branchId,
      } as const;
      const stored = state !== undefined && conversation.dispatch(edit);
      return (await Promise.all([adapter.command?.(command, state), stored]))[0];
    },
  };
}
