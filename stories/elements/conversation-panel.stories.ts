import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { html } from 'lit';
import { expect } from 'storybook/test';
import { memoryStorage } from '../../src/entries/storage.js';
import { pausingAfter } from '../support/backends.js';
import { choose, find, press, sees, send, type } from '../support/play.js';
import { controls, provided } from '../support/render.js';
import { DISCUSSION, QUESTION } from '../support/samples.js';
import { storeWith } from '../support/stores.js';

export default {
  title: 'Elements/conversation-panel',
  component: 'conversation-panel',
  render: (_args, context) =>
    provided(context, html`<conversation-panel class="fills" ${controls(context)}></conversation-panel>`),
} satisfies Meta;

const discussion = storeWith({ messages: DISCUSSION });
const midReply = storeWith({ adapter: pausingAfter('Yes, with a **monthly') });

export const Default: StoryObj = { tags: ['autodocs'], loaders: discussion, play: () => sees('(td)', '$399') };

export const Empty: StoryObj = { loaders: storeWith(), play: () => sees('empty', 'Ada') };

export const Thinking: StoryObj = {
  loaders: storeWith({ adapter: pausingAfter('') }),
  async play() {
    await send(QUESTION);
    await sees('(article header)', 'Thinking…');
  },
};

export const Streaming: StoryObj = {
  loaders: midReply,
  async play() {
    await send(QUESTION);
    await sees('body', 'monthly');
    await sees('stop');
  },
};

export const WaitingMessage: StoryObj = {
  loaders: midReply,
  async play() {
    await send(QUESTION);
    await find('body', 'monthly');
    await send('What about a hard cap?');
    await sees('waiting', 'hard cap');
  },
};

export const Stopped: StoryObj = {
  loaders: midReply,
  async play() {
    await send(QUESTION);
    await find('body', 'monthly');
    await press('stop');
    await sees('retry');
    await sees('body', 'monthly');
  },
};

export const TakesNoMessages: StoryObj = {
  loaders: storeWith({
    adapter: { ...pausingAfter(''), restrictions: () => ({ messages: 'This debate takes no messages.' }) },
  }),
  play: async () => expect(await find('composer')).toBeDisabled(),
};

export const Saved: StoryObj = {
  loaders: storeWith(() => ({ messages: DISCUSSION, storage: memoryStorage() })),
  play: () => sees('save', 'Saved'),
};

export const Menu: StoryObj = {
  loaders: discussion,
  async play() {
    await press('more');
    await sees('menu', 'JSON');
  },
};

export const Search: StoryObj = {
  loaders: discussion,
  async play() {
    await choose('more', 'Search');
    await type('([type=search])', 'small teams');
    await sees('([role=search] [role=status])', '1');
  },
};

export const Clearing: StoryObj = {
  loaders: discussion,
  async play({ loaded }) {
    await choose('more', 'Clear conversation');
    await sees('(button)', 'Delete messages');
    await expect(loaded.store.$messages.get()).toHaveLength(DISCUSSION.length);
  },
};
