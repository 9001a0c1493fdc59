import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { html } from 'lit';
import { action } from 'storybook/actions';
import { expect } from 'storybook/test';
import { all, find, press, sees, seesCount, seesRepliesBy, send } from '../support/play.js';
import { agentMarkup, controls, WIDGET } from '../support/render.js';
import { DISCUSSION, QUESTION } from '../support/samples.js';
import { storeWith } from '../support/stores.js';

export default {
  title: 'Elements/agent-roundtable',
  component: 'agent-roundtable',
  render: (_args, context) =>
    html`<agent-roundtable
      class="fills"
      ${controls(context)}
      @agent-update=${({ detail }: CustomEvent) => action('agent-update')(detail)}
      >${agentMarkup}</agent-roundtable
    >`,
} satisfies Meta;

/** The demo backend recites a script and calls no model. */
export const Default: StoryObj = {
  tags: ['autodocs'],
  args: { backend: 'demo' },
  async play() {
    await send(QUESTION);
    await seesRepliesBy('Ada');
    await sees('agent next', 'Brook');
  },
};

export const Locked: StoryObj = {
  args: { backend: 'demo', locked: true },
  async play() {
    await seesCount('agent', 3);
    await expect(all('add-agent')).toEqual([]);
  },
};

export const Narrow: StoryObj = {
  ...WIDGET,
  loaders: storeWith({ messages: DISCUSSION }),
  decorators: [(story) => html`<div style="max-width: 320px">${story()}</div>`],
  async play() {
    await sees('body', 'monthly floor');
    const [frame, button] = [await find('frame'), await find('send')].map((box) => box.getBoundingClientRect());
    await expect(button?.right).toBeLessThan(frame?.right ?? 0);
  },
};

export const OwnLayout: StoryObj = {
  args: { backend: 'demo' },
  render: (_args, context) =>
    html`<agent-roundtable style="display: grid; grid-template-columns: 1fr auto; gap: 1em" ${controls(context)}>
      ${agentMarkup}
      <conversation-panel style="grid-column: span 2; height: 22em"></conversation-panel>
      <agent-list></agent-list>
      <chat-mode-selector></chat-mode-selector>
    </agent-roundtable>`,
  async play() {
    await press('agent', 'Cyrus');
    await sees('empty', 'Cyrus');
  },
};
