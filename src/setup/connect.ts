import { OnDemand } from '../loading/index.js';
import { openConversation, type ConversationStore, type Settings } from '../store/index.js';
import { LateAuthority } from '../sync/index.js';
import { storageKey } from './storage-key.js';

export const serverLink = new OnDemand(() => import('./server-link.js'));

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
  const { endpoint = '/roundtable', fetch, persist, ...settings } = options;
  const { store, conversation } = openConversation(
    { ...settings, personId: null },
    (conversation) =>
      new LateAuthority(conversation, {
        runsTurns: true,
        isRequired: true,
        async load() {
          const { ServerAuthority } = await serverLink.require();
          return new ServerAuthority(conversation, { endpoint, fetch }, storageKey(persist));
        },
      }),
  );
  conversation.$link.set('connecting');
  return store;
}
