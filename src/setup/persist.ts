/** What only pages with `persist` load. */
import { draftMethods, type DraftMethods } from '../storage/indexed-db/drafts.js';
import { indexedDBStorage } from '../storage/indexed-db/index.js';
import type { ConversationStore } from '../store/index.js';
import { cacheKey, pageStores, storageKey, storesByName } from './stores.js';

export { indexedDBStorage };

/** For a conversation that is kept elsewhere. */
export function draftsUnder(persist: string): DraftMethods {
  return draftMethods(storageKey(persist) as string);
}

/** The stores that this page has open under a storage key. */
function openStores(key: string): ConversationStore[] {
  return [...pageStores].flatMap(([entry, store]) => (entry === cacheKey(key, store.id) ? store : []));
}

/** Stops a store's turns, and resolves once it has written what it can. */
export async function bringToRest(store: ConversationStore): Promise<void> {
  await store.ready;
  store.stop();
  // A tab that runs the turn and is blocked is not waited for.
  const patience = AbortSignal.timeout(1000);
  await new Promise<void>((resolve) => {
    const check = (): void => {
      if (!patience.aborted && (store.$floor.get().busy || store.$save.get() === 'saving')) return;
      for (const unlisten of listeners) unlisten();
      resolve();
    };
    const listeners = [store.$floor.listen(check), store.$save.listen(check)];
    patience.onabort = check;
    check();
  });
}

/** Frees a store unless an element shows it, or it has something left to do or to save. Tells whether it is freed. */
export function freeIfIdle(key: string, store: ConversationStore): boolean {
  if (pageStores.get(cacheKey(key, store.id)) !== store) return true;
  const $named = storesByName.get(store.id);
  const isNamed = $named?.get() === store;
  const isShown = [store.$messages, store.$agents, store.$mode].some(({ lc }) => lc > 0) || (isNamed && $named.lc > 0);
  const hasWork =
    store.$floor.get().busy ||
    store.$run.get()?.status === 'running' ||
    store.$waiting.get().some(({ waitsFor }) => waitsFor !== 'person');
  if (isShown || hasWork || store.$save.get() !== 'saved') return false;
  pageStores.delete(cacheKey(key, store.id));
  if (isNamed) storesByName.delete(store.id);
  void store.destroy();
  return true;
}

const openIdEntry = (key: string): string => `agent-roundtable.open.${key}`;

/** The conversation that this tab last had open, so that a reload comes back to it. `null` forgets it. */
export function lastOpenId(key: string, id?: string | null): string | undefined {
  try {
    if (id) sessionStorage.setItem(openIdEntry(key), id);
    if (id === null) sessionStorage.removeItem(openIdEntry(key));
    return sessionStorage.getItem(openIdEntry(key)) ?? undefined;
  } catch {
    // The browser lets the page store nothing, which the panel says.
    return undefined;
  }
}

export async function erase(persist: string): Promise<void> {
  if (typeof persist !== 'string') throw new TypeError('eraseConversations needs the value of a persist attribute.');
  const key = storageKey(persist) as string;
  const stores = openStores(key);
  await Promise.all(stores.map(bringToRest));
  for (const store of stores) {
    store.setDraft('');
    store.configure({ draftFiles: undefined });
  }
  await indexedDBStorage(key).erase();
  lastOpenId(key, null);
}
