import type { Loader, Meta, StoryObj } from '@storybook/web-components-vite';
import { html } from 'lit';
import { action } from 'storybook/actions';
import type { AgentRoundtable, ConversationStore } from '../../src/index.js';
import { memoryStorage } from '../../src/entries/storage.js';
import { choose, press, sees, seesCount, type } from '../support/play.js';
import { controls } from '../support/render.js';
import { createStore, oncePerVisit } from '../support/stores.js';

const QUESTIONS = ['Should we raise the price?', 'Plan the spring launch', 'Who reviews the contract, and by when?'];

/** On a storage in memory, so that looking at a story writes nothing to the device. */
function conversations(questions: string[]): Loader {
  return oncePerVisit(async (story) => {
    const storage = memoryStorage();
    const stores = new Map<string, ConversationStore>();
    const storeOf = (id: string, text?: string): ConversationStore => {
      const store =
        stores.get(id) ?? createStore({ id, storage, messages: text ? [{ role: 'user', text }] : [] }, story);
      stores.set(id, store);
      return store;
    };
    await Promise.all(questions.map((text, index) => storeOf(String(index), text).ready));
    return { storage, storeOf };
  });
}

export default {
  title: 'Elements/conversation-list',
  component: 'conversation-list',
  render(_args, context) {
    const { storage, storeOf } = context.loaded;
    const show = ({ currentTarget, detail }: CustomEvent<{ id: string }>): void => {
      action('conversation-change')(detail);
      (currentTarget as AgentRoundtable).store = storeOf(detail.id);
    };
    return html`<agent-roundtable
      style="display: flex; flex-wrap: wrap; gap: 1em"
      .store=${storeOf('0')}
      @conversation-change=${show}
    >
      <conversation-list
        style="flex: 1 1 15em; max-height: 26em"
        .storage=${storage}
        ${controls(context)}
      ></conversation-list>
      <conversation-panel style="flex: 3 1 18em; height: 26em"></conversation-panel>
    </agent-roundtable>`;
  },
} satisfies Meta;

export const Default: StoryObj = {
  tags: ['autodocs'],
  loaders: conversations(QUESTIONS),
  async play() {
    await press('conversation', 'spring launch');
    await sees('body', 'spring launch');
  },
};

export const Empty: StoryObj = { loaders: conversations([]), play: () => sees('conversation current', 'Untitled') };

export const Searching: StoryObj = {
  loaders: conversations(QUESTIONS),
  async play() {
    await seesCount('conversation', 3);
    await type('search', 'contract');
    await seesCount('conversation', 1);
  },
};

export const Renaming: StoryObj = {
  loaders: conversations(QUESTIONS),
  async play() {
    await seesCount('conversation', 3);
    await choose('(li [part=more])', 'Rename');
    await sees('(li input)');
  },
};

export const Deleted: StoryObj = {
  loaders: conversations(QUESTIONS),
  async play() {
    await seesCount('conversation', 3);
    await choose('(li [part=more])', 'Delete');
    await sees('notice', 'Undo');
    await seesCount('conversation', 2);
  },
};

export const WithoutPersist: StoryObj = {
  render: (_args, context) =>
    html`<agent-roundtable backend="demo"
      ><conversation-list ${controls(context)}></conversation-list
    ></agent-roundtable>`,
  play: () => sees('(p)', 'persist'),
};
