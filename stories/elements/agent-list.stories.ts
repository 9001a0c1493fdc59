import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { html } from 'lit';
import { expect } from 'storybook/test';
import { breakingOff, pausingAfter, restricting } from '../support/backends.js';
import { all, choose, find, press, sees, seesCount, type } from '../support/play.js';
import { controls, provided } from '../support/render.js';
import { storeWith } from '../support/stores.js';

export default {
  title: 'Elements/agent-list',
  component: 'agent-list',
  render: (_args, context) => provided(context, html`<agent-list ${controls(context)}></agent-list>`),
} satisfies Meta;

/** Ada’s, which a narrow list shows too. */
const OPTIONS = '([part=agent-options][tabindex="0"])';

const afterAMessage =
  (status: string): StoryObj['play'] =>
  async ({ loaded }) => {
    void loaded.store.send('Hello');
    await sees(`agent ${status}`, 'Ada');
  };

export const Default: StoryObj = { tags: ['autodocs'], loaders: storeWith(), play: () => sees('agent next', 'Ada') };

export const Picked: StoryObj = {
  loaders: storeWith(),
  async play() {
    await press('agent', 'Cyrus');
    await expect(await find('agent picked', 'Cyrus')).toHaveAttribute('aria-pressed', 'true');
  },
};

export const Thinking: StoryObj = {
  loaders: storeWith({ adapter: pausingAfter('') }),
  play: afterAMessage('thinking'),
};
export const Speaking: StoryObj = {
  loaders: storeWith({ adapter: pausingAfter('Well,') }),
  play: afterAMessage('speaking'),
};
export const Failed: StoryObj = { loaders: storeWith({ adapter: breakingOff() }), play: afterAMessage('failed') };

export const Muted: StoryObj = {
  loaders: storeWith(),
  async play() {
    await choose(OPTIONS, 'Mute');
    await sees('agent muted', 'Ada');
  },
};

export const Empty: StoryObj = {
  loaders: storeWith({ agents: [] }),
  async play() {
    await sees('add-agent');
    await expect(all('agent')).toEqual([]);
  },
};

export const Locked: StoryObj = {
  args: { locked: true },
  loaders: storeWith(),
  async play() {
    await press(OPTIONS);
    await seesCount('menu-item', 1);
  },
};

export const RestrictedByTheBackend: StoryObj = {
  loaders: storeWith({ adapter: restricting }),
  async play() {
    await expect(await find('agent')).toHaveAttribute('aria-disabled', 'true');
    await expect([...all('add-agent'), ...all('agent-options')]).toEqual([]);
  },
};

export const Menu: StoryObj = {
  loaders: storeWith(),
  async play() {
    await press(OPTIONS);
    await seesCount('menu-item', 4);
  },
};

export const AddingATakenName: StoryObj = {
  loaders: storeWith(),
  async play() {
    await press('add-agent');
    await type('([name=name])', 'ada');
    await press('(dialog .primary)');
    await sees('([role=alert])', 'already called "ada"');
  },
};

export const Editing: StoryObj = {
  loaders: storeWith(),
  async play() {
    await choose(OPTIONS, 'Edit…');
    await expect(await find('([name=instructions])')).toHaveValue('Argue for the plan.');
  },
};

export const Removing: StoryObj = {
  loaders: storeWith(),
  async play() {
    await choose(OPTIONS, 'Remove…');
    await sees('dialog', 'Ada');
  },
};
