import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { html } from 'lit';
import type { Adapter, Tool } from '../src/core/adapter.js';
import type { MessageInput, Part } from '../src/core/types.js';
import { find, pressing } from './play.js';
import { pausingAfter, storeWith } from './roster.js';

export default { title: 'Replies and discussions', component: 'conversation-panel' } satisfies Meta;

function panel(...setup: Parameters<typeof storeWith>): StoryObj {
  return { render: () => html`<conversation-panel .store=${storeWith(...setup)}></conversation-panel>` };
}

const QUESTION = 'Should we move from per-seat to usage pricing?';
const ASKED: MessageInput = { role: 'user', text: QUESTION };

const PARTS: Part[] = [
  { type: 'reasoning', text: 'Last quarter’s figures will tell.', seconds: 3 },
  { type: 'tool', id: 'a', name: 'search', state: 'failed', input: { query: 'churn' }, error: 'The search timed out.' },
  { type: 'tool', id: 'b', name: 'revenue', state: 'done', input: { quarter: 3 }, output: { seats: 412 } },
  { type: 'text', text: 'Yes, with a **monthly floor**.' },
  { type: 'file', name: 'plans.csv', mediaType: 'text/csv', content: 'plan,floor\nTeam,49\nScale,399' },
  { type: 'file', name: 'chart.png', mediaType: 'image/png', url: 'https://example.org/chart.png' },
  { type: 'source', url: 'https://example.org/pricing', title: 'A survey of pricing' },
];

const revenue: Tool = {
  name: 'revenue',
  description: 'Revenue by quarter',
  parameters: {},
  run: () => ({ seats: 412 }),
};

const callingRevenue: Adapter = {
  async *respond({ steps }) {
    if (steps.length) yield { type: 'text', text: 'Thank you.' };
    else yield { type: 'tool', id: 'a', name: 'revenue', state: 'running', input: { quarter: 3 } };
  },
};

export const ToolsFilesAndSources = panel({
  messages: [ASKED, { role: 'agent', agentId: 'ada', text: 'Yes, with a **monthly floor**.', parts: PARTS }],
});
export const Approval = panel({ adapter: callingRevenue, tools: [revenue] }, (store) => store.send(QUESTION));
export const Running = panel({ messages: [ASKED], adapter: pausingAfter('Yes, with a') }, (store) =>
  store.run({ rounds: 3, maxTokens: 20_000 }),
);
export const RunEnded = panel({ messages: [ASKED] }, (store) => store.run({ turns: 2 }));
export const Council = panel({ mode: 'council' }, (store) => store.send(QUESTION));
export const Whisper = panel({}, (store) => store.send('What would you really do?', { to: ['brook'] }));
export const VersionsAndLeftOut = panel(
  {
    messages: [
      { ...ASKED, excluded: true },
      { id: 'reply', role: 'agent', agentId: 'ada', text: 'Yes.' },
    ],
  },
  (store) => store.editMessage('reply', 'Yes, with a monthly floor.'),
);

const metered: Adapter = {
  async *respond({ agent, messages }) {
    yield { type: 'text', text: `${agent.name} would set the floor at $${messages.length * 10}.` };
    yield { type: 'usage', inputTokens: 90 * messages.length, outputTokens: 40, cost: 0.001 * messages.length };
  },
};

/** Two rounds that have ended, and then what `play` does. */
function afterTwoRounds(play: StoryObj['play']): StoryObj {
  return {
    ...panel({ messages: [ASKED], adapter: metered }, (store) => store.run({ rounds: 2 })),
    async play(context) {
      await find(context.canvasElement, '[part=run]', 'The run ended');
      await play?.(context);
    },
  };
}

export const RunLimits = afterTwoRounds(pressing('run-menu', 'Run with limits'));
export const MessageActions = afterTwoRounds(pressing('actions'));
export const Editing = afterTwoRounds(pressing('actions', 'Edit'));
export const WhatAnAgentSaw = afterTwoRounds(pressing('actions', 'saw'));
export const CostAndHealth = afterTwoRounds(pressing('more', 'Cost and health'));
export const ChoosingAWhisper = afterTwoRounds(pressing('add', 'Whisper'));
export const Mention = afterTwoRounds(async ({ canvasElement }) => {
  const composer = (await find(canvasElement, '[part=composer]')) as HTMLTextAreaElement;
  composer.focus();
  composer.value = '@';
  composer.dispatchEvent(new InputEvent('input', { data: '@', bubbles: true }));
});
export const Attachments = afterTwoRounds(async ({ canvasElement }) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File(['plan,floor\nTeam,49'], 'plans.csv'));
  dataTransfer.items.add(new File([], 'empty.txt'));
  (await find(canvasElement, '[part=composer]')).dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
});
