import type { Message } from '../../core/index.js';
import type { ConversationStore } from '../../store/index.js';

/** Whether the person at this page wrote it, and not an agent or someone else on the same server. */
export function isOwn({ role, personId }: Pick<Message, 'role' | 'personId'>, store: ConversationStore): boolean {
  return role === 'user' && (!personId || personId === store.$settings.get().personId);
}
