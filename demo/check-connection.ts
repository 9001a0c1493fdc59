import { createConversationStore, type Adapter } from '../src/entries/store.js';

/** Resolves at the model's first word, by when it is loaded too. Rejects with the reason if none comes. */
export async function checkConnection(adapter: Adapter): Promise<void> {
  const store = createConversationStore({ adapter, agents: [{ name: 'Check' }] });
  store.subscribeToAgentUpdates(({ status }) => status === 'streaming' && store.stop());
  await store.send('Say hello.');
  const { error } = store.$messages.get().at(-1) ?? {};
  await store.destroy();
  if (error) throw new Error(error);
}
