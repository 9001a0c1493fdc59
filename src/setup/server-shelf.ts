import type { ConversationStorage } from '../core/index.js';
import type { ConversationStore, Settings } from '../store/index.js';
import type { ServerApi } from '../sync/server/index.js';
import { connectConversation, serverLink } from './connect.js';

type ServerLink = Awaited<ReturnType<typeof serverLink.require>>;

/** What a list needs of the person's conversations on the server. */
export function serverShelf(
  endpoint: string,
  persist: string | undefined,
  getSettings: () => Settings,
): { storage: ConversationStorage; openStore(id: string): ConversationStore } {
  async function ask<Answer>(request: (code: ServerLink, api: ServerApi) => Promise<Answer>): Promise<Answer> {
    const code = await serverLink.require();
    return request(code, new code.ServerApi({ endpoint }, getSettings));
  }
  const storage: Partial<ConversationStorage> = {
    listPage: (cursor) => ask((code, api) => code.listConversations(api, cursor)),
    // The server's summaries have all that a list needs of a head.
    readHead: async () => undefined,
    readMessages: (id, from, to) => ask((code, api) => code.readMessages(api, id, from, to)),
    removeUndoably: (id) => ask((code, api) => code.removeUndoably(api, id)),
  };
  return {
    storage: storage as ConversationStorage,
    openStore: (id) => connectConversation({ endpoint, id, persist, headers: getSettings().headers }),
  };
}
