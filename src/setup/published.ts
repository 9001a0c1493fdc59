import { failureOf } from '../core/index.js';
import type { ConversationStore } from '../store/index.js';
import { text } from './attribute-reader.js';
import { createConversationStore } from './create-store.js';
import { problems } from './problems.js';

const storesByAddress = new Map<string, ConversationStore>();

/** A store without a backend that holds the JSON export at `src`, once that has arrived. */
export function publishedStore(src: string | null | undefined): ConversationStore | undefined {
  const address = text(src);
  if (!address) return undefined;
  // An app may show two articles that each have their own `debate.json`.
  const key = URL.parse(address, document.baseURI)?.href ?? address;
  let store = storesByAddress.get(key);
  if (!store) {
    storesByAddress.set(key, (store = createConversationStore()));
    void load(store, address);
  }
  return store;
}

async function load(store: ConversationStore, address: string): Promise<void> {
  try {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`The server answered ${response.status}.`);
    await store.import(await response.text());
  } catch (cause) {
    console.error(`The transcript at "${address}" did not load. ${failureOf(cause).error}`);
    const { error, problem } = problems.failure('transcript-not-loaded');
    store.notify({ kind: 'fault', detail: error, problem });
  }
}
