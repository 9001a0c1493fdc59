import type { ConversationStorage } from '../core/index.js';
import { OnDemand } from '../loading/index.js';
import { openConversation, type Authority, type Conversation } from '../store/index.js';
import type { ConversationStore, StoreOptions } from '../store/index.js';
import { LateAuthority, MemoryAuthority } from '../sync/index.js';

export const storing = new OnDemand(() => import('./storing.js'));

type Storing = Awaited<ReturnType<typeof storing.require>>;

function recordsIn(
  getStorage: (code: Storing) => ConversationStorage | Promise<ConversationStorage>,
  isRequired = false,
): (conversation: Conversation) => Authority {
  return (conversation) =>
    new LateAuthority(conversation, {
      runsTurns: false,
      isRequired,
      async load() {
        const code = await storing.require();
        return new code.RecordsAuthority(conversation, await getStorage(code), isRequired);
      },
    });
}

export function createConversationStore({ storage, requireStorage, ...options }: StoreOptions = {}): ConversationStore {
  if (!storage) return openConversation(options, (conversation) => new MemoryAuthority(conversation)).store;
  // Its failure is reported once the code that stores has come, and is not unhandled until then.
  Promise.resolve(storage).catch(() => undefined);
  return openConversation(
    options,
    recordsIn(() => storage, requireStorage),
  ).store;
}

/** A store whose conversation is kept in this browser, under a storage key. */
export function createPersistedStore(key: string, id?: string): ConversationStore {
  return openConversation(
    { id },
    recordsIn((code) => code.indexedDBStorage(key)),
  ).store;
}
