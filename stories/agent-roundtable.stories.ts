import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { html } from 'lit';
import { AGENTS, manyAgents, storeWith } from './roster.js';

interface Args {
  backend: string;
  endpoint: string;
  model: string;
  mode: string;
  replies: string;
  locked: boolean;
}

const agents = AGENTS.map(
  ({ name, instructions }) => html`<chat-agent name=${name} instructions=${instructions}></chat-agent>`,
);

export default {
  title: 'Agent roundtable',
  component: 'agent-roundtable',
  args: { backend: 'demo', endpoint: '', model: '', mode: 'round-robin', replies: 'one', locked: false },
  argTypes: {
    backend: { control: 'select', options: ['demo', 'openai', 'anthropic', 'ai-sdk', 'ag-ui', 'quorum'] },
    replies: { control: 'inline-radio', options: ['one', 'round'] },
  },
  render: ({ backend, endpoint, model, mode, replies, locked }) =>
    html`<agent-roundtable
      backend=${backend}
      endpoint=${endpoint}
      model=${model}
      mode=${mode}
      replies=${replies}
      ?locked=${locked}
    >
      ${agents}
    </agent-roundtable>`,
} satisfies Meta<Args>;

type Story = StoryObj<Args>;

export const Default: Story = {};
export const EveryoneAnswers: Story = { args: { replies: 'round' } };
export const Locked: Story = { args: { locked: true } };
export const WrongAttribute: Story = { args: { mode: 'shuffle' } };
export const Dark: Story = { globals: { scheme: 'dark' } };
export const RightToLeft: Story = { globals: { direction: 'rtl' } };
export const Narrow: Story = { decorators: [(story) => html`<div style="width: 320px">${story()}</div>`] };

export const NoBackend: Story = {
  args: { backend: '' },
  play: ({ canvasElement }) => canvasElement.querySelector('agent-roundtable')?.store.send('Is anyone there?'),
};

export const FiftyAgents: Story = {
  render: () => html`<agent-roundtable .store=${storeWith({ agents: manyAgents(50) })}></agent-roundtable>`,
};

export const OwnLayout: Story = {
  render: () =>
    html`<agent-roundtable backend="demo" style="display: grid; grid-template-columns: 1fr auto; gap: 1em">
      ${agents}
      <conversation-panel style="grid-column: span 2; height: 26em"></conversation-panel>
      <agent-list></agent-list>
      <chat-mode-selector></chat-mode-selector>
    </agent-roundtable>`,
};
