import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { html } from 'lit';
import type { ConversationStore } from '../src/index.js';
import { memoryStorage } from '../src/storage/index.js';
import { storeWith } from './roster.js';

export default { title: 'Conversation list', component: 'conversation-list' } satisfies Meta;

/** On a storage in memory, so that looking at a story writes nothing to the device. */
function listOf(questions: string[]): StoryObj {
  return {
    loaders: async () => {
      const storage = memoryStorage();
      const stores = questions.map((text, index) =>
        storeWith({ id: String(index), storage, messages: [{ role: 'user', text }] }),
      );
      await Promise.all(stores.map(({ ready }) => ready));
      return { storage, stores: new Map(stores.map((store) => [store.id, store])) };
    },
    render(_, { loaded: { storage, stores } }) {
      const storeOf = (id: string): ConversationStore =>
        stores.get(id) ?? stores.set(id, storeWith({ id, storage })).get(id);
      const show = ({ target, detail }: CustomEvent<{ id: string }>): void => {
        const roundtable = (target as Element).closest('agent-roundtable');
        if (roundtable) roundtable.store = storeOf(detail.id);
      };
      return html`<agent-roundtable .store=${storeOf('0')} style="display: flex; gap: 1em; height: 32em">
        <conversation-list .storage=${storage} @conversation-change=${show} style="width: 17em"></conversation-list>
        <conversation-panel style="flex: 1"></conversation-panel>
      </agent-roundtable>`;
    },
  };
}

export const Empty = listOf([]);
export const AFew = listOf([
  'Should we raise the price?',
  'Plan the spring launch',
  'Who reviews the contract, and by when?',
]);
export const Many = listOf(Array.from({ length: 150 }, (_, index) => `Question ${index + 1}`));
export const WithoutPersist: StoryObj = {
  render: () => html`<agent-roundtable backend="demo"><conversation-list></conversation-list></agent-roundtable>`,
};
