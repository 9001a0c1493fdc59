import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { expect } from 'storybook/test';
import { all, find, press, sees, seesCount, seesRepliesBy, send, until } from './support/play.js';
import { WIDGET } from './support/render.js';
import { QUESTION, reply } from './support/samples.js';
import { AGENTS, storeWith } from './support/stores.js';

export default { ...WIDGET, title: 'Scale' } satisfies Meta;

const longThread = storeWith(() => ({
  messages: Array.from({ length: 10_000 }, (_, index) =>
    reply({
      agentId: AGENTS[index % 3]?.id,
      round: Math.floor(index / 3) + 1,
      text: `This is **reply ${index + 1}**.`,
    }),
  ),
}));

export const FiftyAgents: StoryObj = {
  loaders: storeWith({ agents: Array.from({ length: 50 }, (_, index) => ({ name: `Agent ${index + 1}` })) }),
  async play() {
    await seesCount('agent', 50);
    await press('agent', 'Agent 49');
    await send(QUESTION);
    await seesRepliesBy('Agent 49');
    await sees('agent next', 'Agent 50');
  },
};

export const TenThousandMessages: StoryObj = {
  loaders: longThread,
  async play() {
    await sees('body', 'reply 10000.');
    await expect(all('message').length).toBeLessThan(100);
  },
};

export const BackAtTheStart: StoryObj = {
  loaders: longThread,
  async play() {
    const thread = await find('thread');
    await until(() => thread.scrollTop > 0, 'the end of the thread');
    thread.dispatchEvent(new KeyboardEvent('keydown', { key: 'Home' }));
    await sees('body', 'reply 1.');
    await sees('latest');
  },
};
