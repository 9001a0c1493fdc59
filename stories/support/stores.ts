import type { Loader } from '@storybook/web-components-vite';
import { demoAdapter } from '../../src/entries/adapters.js';
import { createConversationStore, type ConversationStore, type StoreOptions } from '../../src/index.js';

export const AGENTS = [
  { id: 'ada', name: 'Ada', instructions: 'Argue for the plan.' },
  { id: 'brook', name: 'Brook', instructions: 'Find what could go wrong.' },
  { id: 'cyrus', name: 'Cyrus', instructions: 'Weigh both sides.' },
];

const instantDemo = demoAdapter({ delay: 0 });

/** A store with three agents and the demo backend, which ends with the story. */
export function createStore(options: StoreOptions, story: AbortSignal): ConversationStore {
  const store = createConversationStore({ agents: AGENTS, adapter: instantDemo, ...options });
  story.addEventListener('abort', () => void store.destroy());
  return store;
}

/** A `play` function gets its replies at once. Whoever goes on from there sees them stream. */
export function slowDown(store?: ConversationStore): void {
  if (store?.$settings.get().adapter === instantDemo) store.configure({ adapter: demoAdapter() });
}

/** Loads once for each visit to a story, so that a control or the toolbar does not start the conversation over. */
export function oncePerVisit(load: (story: AbortSignal) => Promise<Record<string, unknown>>): Loader {
  const visits = new WeakMap<AbortSignal, ReturnType<typeof load>>();
  return ({ abortSignal }) => {
    const loading = visits.get(abortSignal) ?? load(abortSignal);
    visits.set(abortSignal, loading);
    return loading;
  };
}

/** Gives a story `loaded.store`. Options that hold state, such as a storage, come from a function. */
export function storeWith(options: StoreOptions | (() => StoreOptions | Promise<StoreOptions>) = {}): Loader {
  return oncePerVisit(async (story) => {
    const store = createStore(typeof options === 'function' ? await options() : options, story);
    await store.ready;
    return { store };
  });
}
