import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { html } from 'lit';
import { expect } from 'storybook/test';
import { restricting } from '../support/backends.js';
import { choose, find, press, sees } from '../support/play.js';
import { controls, provided } from '../support/render.js';
import { storeWith } from '../support/stores.js';

export default {
  title: 'Elements/chat-mode-selector',
  component: 'chat-mode-selector',
  render: (_args, context) => provided(context, html`<chat-mode-selector ${controls(context)}></chat-mode-selector>`),
} satisfies Meta;

export const Default: StoryObj = {
  tags: ['autodocs'],
  loaders: storeWith(),
  async play({ loaded }) {
    await choose('mode', 'Manual');
    await expect(loaded.store.$mode.get()).toBe('manual');
  },
};

export const Open: StoryObj = {
  loaders: storeWith(),
  async play() {
    await press('mode');
    await sees('([aria-checked=true])', 'Round robin');
  },
};

export const RestrictedByTheBackend: StoryObj = {
  loaders: storeWith({ adapter: restricting }),
  play: async () => expect(await find('mode')).not.toHaveRole('button'),
};
