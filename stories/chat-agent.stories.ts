import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { html } from 'lit';

export default {
  title: 'Chat agent',
  component: 'chat-agent',
  args: { name: 'Ada', instructions: 'Argue for the plan.', color: '', avatar: '' },
  argTypes: { color: { control: 'color' } },
  render: ({ name, instructions, color, avatar }) =>
    html`<agent-roundtable backend="demo">
      <chat-agent agent-id="ada" name=${name} instructions=${instructions} color=${color} avatar=${avatar}></chat-agent>
    </agent-roundtable>`,
} satisfies Meta;

export const Default: StoryObj = {};
export const OwnColourAndAvatar: StoryObj = { args: { name: 'Owl', color: 'saddlebrown', avatar: '🦉' } };
export const WithoutAName: StoryObj = { args: { name: '' } };
