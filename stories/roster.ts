import { demoAdapter } from '../src/adapters/index.js';
import { createConversationStore, type Adapter, type ConversationStore, type StoreOptions } from '../src/index.js';

export const AGENTS = [
  { id: 'ada', name: 'Ada', instructions: 'Argue for the plan.' },
  { id: 'brook', name: 'Brook', instructions: 'Find what could go wrong.' },
  { id: 'cyrus', name: 'Cyrus', instructions: 'Weigh both sides.' },
];

export function manyAgents(count: number): { name: string }[] {
  return Array.from({ length: count }, (_, index) => ({ name: `Agent ${index + 1}` }));
}

/** A store with three agents and the demo backend, after `prepare` has brought it into some state. */
export function storeWith(options: StoreOptions, prepare?: (store: ConversationStore) => unknown): ConversationStore {
  const store = createConversationStore({ agents: AGENTS, adapter: demoAdapter(), ...options });
  void store.ready.then(() => prepare?.(store));
  return store;
}

/** Says `text` and then stays in mid-reply until it is stopped. */
export function pausingAfter(text: string): Adapter {
  return {
    async *respond(_turn, { signal }) {
      if (text) yield { type: 'text', text };
      await new Promise((resolve) => signal.addEventListener('abort', resolve));
    },
  };
}

export const failing: Adapter = {
  async *respond() {
    yield { type: 'text', text: 'Before that, look at how many' };
    throw new Error('The connection closed before the reply was finished.');
  },
};

export const restricting: Adapter = {
  ...demoAdapter(),
  restrictions: () => ({ roster: 'The debate has begun.', 'turn-order': 'The backend decides who speaks.' }),
};
