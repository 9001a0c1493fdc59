import { atom, type WritableAtom } from 'nanostores';
import { createConversationStore, type ConversationStore } from '../store/index.js';
import { text, type Typed } from './attribute-reader.js';
import { connectConversation } from './connect.js';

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
export const storesByName = new Map<string, WritableAtom<ConversationStore>>();

/** The key under which `persist` stores. An empty one stands for the page's path. */
export function storageKey(persist: string | undefined): string | undefined {
  return persist === undefined ? undefined : persist.trim() || location.pathname;
}

/** The server's endpoint, if the conversation lives there. */
export function serverOf({ backend, endpoint }: Partial<Record<'backend' | 'endpoint', Typed>>): string | undefined {
  return text(backend)?.toLowerCase() === 'server' ? (text(endpoint) ?? '/roundtable') : undefined;
}

/** Keeps a server's stores apart from those under a `persist` key, which never begins with a space. */
export function serverKey(endpoint: string): string {
  return ` ${endpoint}`;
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
  const [key, id] = [server ? serverKey(server) : storageKey(persist), conversation || undefined];
  const cache = key || id ? pageStores : unnamed;
  const store =
    cache.get(cacheKey(key, id)) ??
    (server
      ? connectConversation({ endpoint: server, id, persist })
      : createConversationStore({
          id,
          storage: key ? import('./persist.js').then((code) => code.indexedDBStorage(key)) : undefined,
        }));
  cache.set(cacheKey(key, id), store);
  return store;
}

/** Removes every conversation that is stored under a `persist` key, as at sign-out. */
export async function eraseConversations(persist: string): Promise<void> {
  return (await import('./persist.js')).erase(persist);
}

/** The store that elements with this `conversation` show. The empty name is the page's default. */
export function storeNamed(conversation: string): WritableAtom<ConversationStore> {
  const $store = storesByName.get(conversation) ?? atom(storeFor({ conversation }));
  storesByName.set(conversation, $store);
  return $store;
}
