import type { ConversationStorage } from '../core/index.js';
import type { ServerStorage } from '../sync/server/server-storage.js';
import type { ConversationStore, Settings } from '../store/index.js';
import { connectConversation } from './connect.js';

/** What a list needs of the person's conversations on the server. */
export function serverShelf(
  endpoint: string,
  getSettings: () => Settings,
): { storage: ConversationStorage; openStore(id: string): ConversationStore } {
  const load = async (): Promise<ServerStorage> =>
    (await import('./server-link.js')).serverStorage(endpoint, getSettings);
  const storage: Partial<ConversationStorage> = {
    list: async () => (await load()).list(),
    readMessages: async (id, from, to) => (await load()).readMessages(id, from, to),
    removeUndoably: async (id) => (await load()).removeUndoably(id),
  };
  return {
    storage: storage as ConversationStorage,
    openStore: (id) => connectConversation({ endpoint, id, headers: getSettings().headers }),
  };
}
