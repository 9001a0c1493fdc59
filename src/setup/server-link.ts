/** What only a store that is connected to the server loads. */
import type { ConversationStorage } from '../core/index.js';
import { parseEndpoint, withPath } from '../http/index.js';
import { ServerStorage } from '../sync/server/server-storage.js';
import { serverApi, type Introduction } from '../sync/server/api.js';
import { UnsentShelf } from '../sync/server/unsent-shelf.js';
import { createId, type ConversationStore } from '../store/index.js';
import type { ConnectOptions } from './connect.js';
import { storageKey } from './stores.js';

/** A storage that follows no conversation, for a list of them. */
export function serverStorage(endpoint: string, introduce: () => Introduction): ServerStorage {
  return new ServerStorage(serverApi(endpoint, introduce));
}

export async function linkToServer(
  store: ConversationStore,
  { endpoint = '/roundtable', fetch: send, persist }: ConnectOptions,
): Promise<ConversationStorage> {
  const { $settings, $notices } = store;
  let lastRefusal: string | undefined;
  const storage = new ServerStorage(
    serverApi(endpoint, () => $settings.get(), send),
    {
      onWelcome: (adapter, { personId, rights }) => store.configure({ adapter, personId, rights }),
      demand: () => ({
        isIdle: !store.$floor.get().busy && store.$save.get() === 'saved',
        isShown: store.$messages.lc + store.$agents.lc > 0,
      }),
      onAccess(refusal) {
        if (refusal === lastRefusal) return;
        if (refusal) store.notify({ kind: 'fault', detail: refusal });
        else if ($notices.get().some(({ detail }) => detail === lastRefusal)) store.dismissNotice('fault');
        lastRefusal = refusal;
      },
      async onReturn({ post }, refusal) {
        if (refusal) store.notify({ kind: 'refused', detail: refusal });
        if (!post) return;
        // By then the stored draft is in the composer.
        await store.ready;
        // A whisper must not come back as a message to everyone.
        if (post.to) store.configure({ draftTo: post.to });
        if (post.files) store.configure({ draftFiles: [...($settings.get().draftFiles ?? []), ...post.files] });
        store.setDraft([store.$draft.get(), post.text].filter(Boolean).join('\n\n'));
      },
    },
    globalThis.indexedDB &&
      new UnsentShelf(storageKey(persist) ?? '', withPath(parseEndpoint(endpoint), (path) => path).href, createId()),
  );

  $settings.listen(({ headers }, before) => {
    // A framework may pass a new function with each render.
    const areFunctions = typeof headers === 'function' && typeof before?.headers === 'function';
    if (headers !== before?.headers && !areFunctions) storage.reconnect();
  });
  if (persist === undefined) return storage;
  const { draftsUnder } = await import('./persist.js');
  return Object.assign(storage, draftsUnder(persist));
}
