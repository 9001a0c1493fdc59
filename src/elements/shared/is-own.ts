import type { Message } from '../../core/types.js';
import type { ConversationStore } from '../../store/types.js';

/** Whether the person at this page wrote it, and not an agent or someone else on the same server. */
export function isOwn({ role, personId }: Message, store: ConversationStore): boolean {
  return role === 'user' && (!personId || personId === store.$settings.get().personId);
}
