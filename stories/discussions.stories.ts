import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { expect } from 'storybook/test';
import type { Adapter } from '../src/index.js';
import { metered, pausingAfter } from './support/backends.js';
import { choose, find, press, sees, seesCount, seesRepliesBy, send, type } from './support/play.js';
import { WIDGET } from './support/render.js';
import { ASKED, QUESTION } from './support/samples.js';
import { storeWith } from './support/stores.js';

export default { ...WIDGET, title: 'Discussions' } satisfies Meta;

const asked = storeWith({ messages: [ASKED], adapter: metered });

/** One reply, and then what `play` does. */
function afterAReply(play: () => Promise<void>): StoryObj {
  return {
    loaders: asked,
    async play() {
      await press('send');
      await find('(article.complete)', 'would set the floor');
      await play();
    },
  };
}

const debating: Adapter = { ...metered, command: async () => undefined };

export const RunMenu: StoryObj = {
  loaders: asked,
  async play() {
    await press('run-menu');
    await seesCount('menu-item', 5);
  },
};

export const RunLimits: StoryObj = {
  loaders: asked,
  async play() {
    await choose('run-menu', 'Run with limits…');
    await expect(await find('([name=rounds])')).toHaveValue(3);
  },
};

export const Running: StoryObj = {
  loaders: storeWith({ messages: [ASKED], adapter: pausingAfter('Yes, with a') }),
  async play({ loaded }) {
    void loaded.store.run({ rounds: 3, maxTokens: 20_000 });
    await sees('run', 'Running');
    await sees('body', 'Yes, with a');
  },
};

export const RunPaused: StoryObj = {
  loaders: Running.loaders,
  async play({ loaded }) {
    void loaded.store.run({ rounds: 3 });
    await find('body', 'Yes, with a');
    await press('([part=run] button)', 'Pause');
    await sees('([part=run] button)', 'Resume');
  },
};

export const RunEnded: StoryObj = {
  loaders: asked,
  async play() {
    await press('run-menu');
    await press('([part=menu-item]:first-of-type)');
    await seesRepliesBy('Ada', 'Brook', 'Cyrus');
    await sees('(p[part=run])', '3');
  },
};

export const DebatePaused: StoryObj = {
  loaders: storeWith({ messages: [ASKED], adapter: debating }),
  async play() {
    await choose('run-menu', 'Pause the debate');
    await sees('run', 'The debate is paused.');
  },
};

export const Summarising: StoryObj = {
  loaders: asked,
  async play() {
    await choose('run-menu', 'Summarise…');
    await expect(await find('(select)')).toHaveValue('ada');
  },
};

export const CostAndHealth: StoryObj = {
  loaders: asked,
  async play({ loaded }) {
    await loaded.store.run({ rounds: 2 });
    await choose('more', 'Cost and health');
    await sees('(th)', 'Cyrus');
  },
};

export const MessageActions = afterAReply(async () => {
  await press('actions');
  await sees('menu-item', 'Regenerate');
});

export const Editing = afterAReply(async () => {
  await choose('actions', 'Edit…');
  await expect(await find('(dialog textarea)')).toHaveValue('Ada would set the floor at $10.');
});

export const Deleting = afterAReply(async () => {
  await choose('actions', 'Delete…');
  await sees('dialog', 'Delete this message?');
});

export const WhatAnAgentSaw = afterAReply(async () => {
  await choose('actions', 'Ada');
  await sees('dialog', 'Argue for the plan.');
  await sees('dialog', QUESTION);
});

export const Mention: StoryObj = {
  loaders: asked,
  async play() {
    await type('composer', '@');
    await seesCount('([role=option])', 3);
  },
};

export const ChoosingAWhisper: StoryObj = {
  loaders: asked,
  async play() {
    await choose('add', 'Whisper…');
    await seesCount('([type=checkbox])', 3);
  },
};

export const Whisper: StoryObj = {
  loaders: asked,
  async play() {
    await choose('add', 'Whisper…');
    await press('([value=brook])');
    await press('(dialog .primary)');
    await send('What would you really do?');
    await seesRepliesBy('Brook');
    await sees('(article [part=mark])', 'Brook');
  },
};

export const Attachments: StoryObj = {
  loaders: asked,
  async play() {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(['plan,floor\nTeam,49'], 'plans.csv'));
    dataTransfer.items.add(new File([], 'empty.txt'));
    (await find('composer')).dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
    await sees('file', 'plans.csv');
    await sees('notice', 'empty.txt');
  },
};
