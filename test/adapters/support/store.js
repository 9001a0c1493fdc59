import { onTestFinished } from 'vitest';
import { createConversationStore } from '../../../src/entries/store.js';

export function storeWith(adapter, { names = ['Atlas', 'Birch', 'Cedar'], ...options } = {}) {
  const store = createConversationStore({ agents: names.map((name) => ({ name })), adapter, ...options });
  onTestFinished(() => store.destroy());
  return store;
}

export const repliesOf = (store) => store.$messages.get().filter(({ role }) => role === 'agent');
