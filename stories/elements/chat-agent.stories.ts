import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { html } from 'lit';
import { sees } from '../support/play.js';
import { controls } from '../support/render.js';

export default {
  title: 'Elements/chat-agent',
  component: 'chat-agent',
  args: { name: 'Ada', instructions: 'Argue for the plan.' },
  render: (_args, context) =>
    html`<agent-roundtable class="fills" backend="demo"
      ><chat-agent ${controls(context)}></chat-agent
    ></agent-roundtable>`,
} satisfies Meta;

export const Default: StoryObj = { tags: ['autodocs'], play: ({ args }) => sees('agent next', args.name) };

export const OwnColourAndAvatar: StoryObj = {
  args: { name: 'Legal', color: 'light-dark(saddlebrown, burlywood)', avatar: '§' },
  play: ({ args }) => sees('avatar', args.avatar),
};
