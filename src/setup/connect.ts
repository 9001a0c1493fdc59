import { createConversationStore, type ConversationStore, type Settings } from '../store/index.js';

export interface ConnectOptions extends Pick<Settings, 'headers' | 'userName' | 'tools' | 'context'> {
  /** Where the server's handler is mounted. `/roundtable` by default. */
  endpoint?: string;
  /** `default` by default. */
  id?: string;
  /** Keeps the composer's draft in this browser, under this key. */
  persist?: string;
  fetch?: typeof fetch;
}

/** A store for a conversation that lives on the server. Its agents, mode and backends are the server's. */
export function connectConversation(options: ConnectOptions = {}): ConversationStore {
  const store: ConversationStore = createConversationStore({
    ...options,
    personId: null,
    storage: import('./server-link.js').then((code) => code.linkToServer(store, options)),
  });
  return store;
}
