/** What a page does with the conversations under a `persist` key. */
import type { ConversationStore } from '../store/index.js';
import { serverLink } from './connect.js';
import { storing } from './create-store.js';
import { storageKey } from './storage-key.js';
import { cacheKey, freeStore, isShown, pageStores } from './stores.js';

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
  const hasWork =
    store.$floor.get().busy ||
    store.$run.get()?.status === 'running' ||
    store.$waiting.get().some(({ waitsFor }) => waitsFor !== 'person');
  if (isShown(store) || hasWork || store.$save.get() !== 'saved') return false;
  freeStore(store);
  return true;
}

const openIdEntry = (key: string): string => `agent-roundtable.open.${key}`;

/** The browser may let the page store nothing, which the panel says. */
function inSession<Result>(use: (session: Storage) => Result): Result | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

/** The conversation that this tab last had open, so that a reload comes back to it. */
export function lastOpenId(key: string): string | undefined {
  return inSession((session) => session.getItem(openIdEntry(key))) ?? undefined;
}

export function noteOpenId(key: string, id: string): void {
  inSession((session) => session.setItem(openIdEntry(key), id));
}

/**
 * Removes all that this browser keeps under a `persist` key, as at sign-out. The empty key also stands for what a
 * server's conversations keep without `persist`.
 */
export async function eraseConversations(persist: string): Promise<void> {
  if (typeof persist !== 'string') throw new TypeError('eraseConversations needs the value of a persist attribute.');
  const [{ indexedDBStorage }, { eraseWhisperNotes, forgetVisitors }] = await Promise.all([
    storing.require(),
    serverLink.require(),
  ]);
  if (!persist.trim()) eraseWhisperNotes();
  for (const key of [storageKey(persist) as string, ...(persist.trim() ? [] : [''])]) {
    await Promise.all([forgetVisitors(key), ...openStores(key).map(bringToRest)]);
    await indexedDBStorage(key).erase();
    inSession((session) => session.removeItem(openIdEntry(key)));
  }
}
