import { atom, type WritableAtom } from 'nanostores';
import type { ConversationStore } from '../store/index.js';
import { text, type Typed } from './attribute-reader.js';
import { connectConversation } from './connect.js';
import { createConversationStore, createPersistedStore } from './create-store.js';
import { storageKey } from './storage-key.js';

/** The attributes that say which conversation an element shows. */
export interface StoreKey {
  persist?: string;
  conversation?: string;
  /** The endpoint, with `backend="server"`. */
  server?: string;
}

/** Stores by key. They are kept, so that going back to a key finds its thread. */
export type StoreCache = Map<string, ConversationStore>;

export const pageStores: StoreCache = new Map();
const serverStores = new Map<ConversationStore, { server: string; key?: string }>();
const storesByName = new Map<string, WritableAtom<ConversationStore>>();

/** The server's endpoint, if the conversation lives there. */
export function serverOf({ backend, endpoint }: Partial<Record<'backend' | 'endpoint', Typed>>): string | undefined {
  return text(backend)?.toLowerCase() === 'server' ? (text(endpoint) ?? '/roundtable') : undefined;
}

/**
 * Keeps a server's stores apart from those under a `persist` key, which never begins with a space. Each `persist` has
 * stores of its own, since it may be another person's.
 */
export function serverKey(endpoint: string, persist: string | undefined): string {
  return ` ${JSON.stringify([endpoint, storageKey(persist)])}`;
}

export function cacheKey(key: string | undefined, id = 'default'): string {
  return JSON.stringify([key, id]);
}

/**
 * The store for a key, made on first use. A named or stored conversation is shared by the whole page. Any other lives
 * in `unnamed`, so that it goes when the element that holds that cache does.
 */
export function storeFor(
  { persist, conversation, server }: StoreKey,
  unnamed: StoreCache = pageStores,
): ConversationStore {
  const [key, id] = [server ? serverKey(server, persist) : storageKey(persist), conversation || undefined];
  const cache = key || id ? pageStores : unnamed;
  const store =
    cache.get(cacheKey(key, id)) ??
    (server
      ? connectConversation({ endpoint: server, id, persist })
      : key
        ? createPersistedStore(key, id)
        : createConversationStore({ id }));
  cache.set(cacheKey(key, id), store);
  if (server) {
    if (!serverStores.has(store)) whenPersonLeaves(store, () => leaveOthers(store));
    serverStores.set(store, { server, key });
    // By then the elements have let go of the store that they showed.
    for (const [other, place] of serverStores)
      if (place.server === server && place.key !== key) setTimeout(leave, 0, other);
  }
  return store;
}

/** Whether an element or a script follows the store. */
export function isShown(store: ConversationStore): boolean {
  const $named = storesByName.get(store.id);
  return [store.$messages, store.$agents, store.$mode, $named?.get() === store ? $named : { lc: 0 }].some(
    ({ lc }) => lc > 0,
  );
}

/** Ends one of the page's stores. Its key leads to a new one from now on. */
export function freeStore(store: ConversationStore): void {
  for (const [entry, cached] of pageStores) if (cached === store) pageStores.delete(entry);
  if (storesByName.get(store.id)?.get() === store) storesByName.delete(store.id);
  serverStores.delete(store);
  void store.destroy();
}

/** Calls `listener` when the person whom the store's server took to be here no longer is. */
export function whenPersonLeaves(store: ConversationStore, listener: () => void): () => void {
  return store.$settings.listen(({ personId }, before) => {
    if (before?.personId && personId !== before.personId) listener();
  });
}

/** The stores that are off screen still hold the last person's conversations. */
function leaveOthers(store: ConversationStore): void {
  const own = serverStores.get(store);
  for (const [other, { server }] of serverStores) if (other !== store && server === own?.server) leave(other);
}

/** A store that was left behind under another `persist` would go on under the next person's credentials. */
function leave(store: ConversationStore): void {
  if (serverStores.has(store) && !isShown(store)) freeStore(store);
}

/** The store that elements with this `conversation` show. The empty name is the page's default. */
export function storeNamed(conversation: string): WritableAtom<ConversationStore> {
  const $store = storesByName.get(conversation) ?? atom(storeFor({ conversation }));
  storesByName.set(conversation, $store);
  return $store;
}
