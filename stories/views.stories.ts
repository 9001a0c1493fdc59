import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { html } from 'lit';
import { expect } from 'storybook/test';
import type { MessageInput, StoreOptions } from '../src/index.js';
import { all, press, sees, send } from './support/play.js';
import { controls } from './support/render.js';
import { DISCUSSION } from './support/samples.js';
import { createStore, oncePerVisit, storeWith } from './support/stores.js';

export default {
  title: 'Views',
  component: 'agent-roundtable',
  parameters: { controls: { include: /^(view|feedback|--.*)$/ } },
  render: (_args, context) =>
    html`<agent-roundtable class="fills" .store=${context.loaded.store} ${controls(context)}></agent-roundtable>`,
} satisfies Meta;

const SUPPORT: StoreOptions = { agents: [{ id: 'billing', name: 'Billing' }] };
const REFUND: MessageInput[] = [
  { role: 'user', text: 'I was charged twice this month.' },
  { role: 'agent', agentId: 'billing', text: 'I have **refunded** one charge, which takes up to five working days.' },
  { role: 'user', text: 'Can I talk to a person?' },
  { role: 'user', name: 'Support team', personId: 'staff', text: 'Of course. How can I help?' },
];

export const Simple: StoryObj = {
  args: { view: 'simple', feedback: true },
  loaders: storeWith({ ...SUPPORT, messages: REFUND }),
  async play() {
    await sees('author', 'Support team');
    await press('rate-up');
    await sees('rating-comment');
  },
};

export const CallingForAPerson: StoryObj = {
  args: { view: 'simple' },
  loaders: storeWith({ ...SUPPORT, messages: REFUND.slice(0, 2), hasStaff: true }),
  async play() {
    await press('staff-button');
    await sees('round', 'A person has been called');
  },
};

export const TakenOverByStaff: StoryObj = {
  args: { view: 'simple' },
  loaders: storeWith({
    ...SUPPORT,
    messages: REFUND.slice(0, 3),
    rights: { speak: true, manage: false, rewrite: false, staff: true },
  }),
  async play() {
    await press('staff-button');
    await sees('staff-button', 'Hand back');
  },
};

export const SimpleAfterAFailure: StoryObj = {
  args: { view: 'simple' },
  loaders: storeWith({
    ...SUPPORT,
    adapter: {
      respond() {
        throw new Error('The key has expired.');
      },
    },
  }),
  async play() {
    await send('Where is my order?');
    await sees('error', 'That could not be answered. Please try again.');
  },
};

export const Full: StoryObj = {
  args: { feedback: true },
  loaders: storeWith({ messages: DISCUSSION }),
  async play() {
    await press('(.tools [aria-expanded])');
    await sees('details', 'gpt-4o-mini');
  },
};

export const CommentOnARating: StoryObj = {
  ...Full,
  async play() {
    await press('rate-down');
    await press('rating-comment');
    await sees('(dialog textarea)');
  },
};

export const ForAReader: StoryObj = {
  loaders: storeWith({ messages: DISCUSSION, rights: { speak: false, manage: false, rewrite: false, staff: false } }),
  async play() {
    await sees('hint', 'You may only read this conversation.');
    await expect(all('send')).toEqual([]);
  },
};

export const Transcript: StoryObj = {
  loaders: oncePerVisit(async (story) => {
    const json = await createStore({ messages: DISCUSSION }, story).export('json', { public: true });
    return { src: `data:application/json,${encodeURIComponent(json)}` };
  }),
  render: (_args, { loaded }) => html`<agent-roundtable view="transcript" src=${loaded.src}></agent-roundtable>`,
  play: () => sees('(td)', '$399'),
};
