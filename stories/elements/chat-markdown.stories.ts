import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { html } from 'lit';
import { sees } from '../support/play.js';
import { controls } from '../support/render.js';

export default {
  title: 'Elements/chat-markdown',
  component: 'chat-markdown',
  render: (_args, context) => html`<chat-markdown ${controls(context)}></chat-markdown>`,
} satisfies Meta;

export const Default: StoryObj = {
  tags: ['autodocs'],
  args: { text: 'Growth is **compound**[^1]: $P(1 + r)^n$.\n\n- [x] Check the rate\n\n[^1]: Interest on interest' },
  play: () => sees('body', 'compound'),
};

export const Streaming: StoryObj = {
  args: { text: 'Markup that is **not closed yet', streaming: true },
  play: () => sees('(strong)', 'not closed yet'),
};
