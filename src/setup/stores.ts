import { atom, type WritableAtom } from 'nanostores';
import { createConversationStore } from '../store/index.js';
import type { ConversationStore } from '../store/types.js';

/** The attributes that say which conversation an element shows. */
export interface StoreKey {
  persist?: string;
  conversation?: string;
}

/** Stores by key. They are kept, so that going back to a key finds its thread. */
export type StoreCache = Map<string, ConversationStore>;

const pageStores: StoreCache = new Map();
const storesByName = new Map<string, WritableAtom<ConversationStore>>();

/**
 * The store for a key, made on first use. A named conversation is shared by the whole page. One with no name lives in
 * `unnamed`, so that it goes when the element that holds that cache does.
 */
export function storeFor({ persist, conversation }: StoreKey, unnamed: StoreCache = pageStores): ConversationStore {
  const cache = conversation ? pageStores : unnamed;
  const key = JSON.stringify([persist, conversation || '']);
  const store = cache.get(key) ?? createConversationStore({ id: conversation || undefined });
  cache.set(key, store);
  return store;
}

/** The store that elements with this `conversation` show. The empty name is the page's default. */
export function storeNamed(conversation: string): WritableAtom<ConversationStore> {
  const $store = storesByName.get(conversation) ?? atom(storeFor({ conversation }));
  storesByName.set(conversation, $store);
  return $store;
}
