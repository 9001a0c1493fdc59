import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { html } from 'lit';
import type { MessageInput } from '../src/core/types.js';
import { memoryStorage } from '../src/storage/index.js';
import { pressing } from './play.js';
import { AGENTS, failing, pausingAfter, storeWith } from './roster.js';

export default { title: 'Conversation panel', component: 'conversation-panel' } satisfies Meta;

function panel(...setup: Parameters<typeof storeWith>): StoryObj {
  return { render: () => html`<conversation-panel .store=${storeWith(...setup)}></conversation-panel>` };
}

const QUESTION = 'Should we move from per-seat to usage pricing?';

const DISCUSSION: MessageInput[] = [
  { role: 'user', text: QUESTION, round: 1 },
  { role: 'agent', agentId: 'cyrus', round: 1, model: 'llama3.2', text: 'That depends on whether small teams grow.' },
  {
    role: 'agent',
    agentId: 'ada',
    round: 2,
    model: 'gpt-4o-mini',
    usage: { inputTokens: 150, outputTokens: 62, cost: 0.00006 },
    reasoning: 'Usage pricing makes revenue swing, so it needs a floor.',
    text: 'Yes, with a **monthly floor**:\n\n| Plan | Floor |\n| --- | --- |\n| Team | $49 |\n| Scale | $399 |',
  },
];

const MARKDOWN = [
  '## The bill',
  'It is $b = \\max(f, u p)$, with a floor of $49.',
  '```js\nconst bill = Math.max(floor, units * price);\n```',
  '- [x] Set a floor\n- [ ] Set a [cap](https://example.org/caps)',
  '![Revenue by quarter](https://example.org/chart.png)',
].join('\n\n');

const reply = (fields: Partial<MessageInput>): MessageInput => ({ role: 'agent', text: 'A floor helps', ...fields });

function longThread(length: number): MessageInput[] {
  return Array.from({ length }, (_, index) =>
    reply({
      agentId: AGENTS[index % 3]?.id,
      round: Math.floor(index / 3) + 1,
      text: `This is **reply ${index + 1}**.`,
    }),
  );
}

export const Empty = panel({});
export const Discussion = panel({ messages: DISCUSSION });
export const Thinking = panel({ adapter: pausingAfter('') }, (store) => store.send(QUESTION));
export const Streaming = panel({ adapter: pausingAfter('Yes, with a **monthly') }, (store) => store.send(QUESTION));
export const WaitingMessage = panel({ adapter: pausingAfter('Yes, with a') }, (store) =>
  Promise.all([store.send(QUESTION), store.send('What about a hard cap?')]),
);
export const Stopped = panel({ messages: [reply({ agentId: 'ada', status: 'stopped' })] });
export const Interrupted = panel({ messages: [reply({ agentId: 'ada', status: 'interrupted' })] });
export const Failed = panel({ adapter: failing }, (store) => store.send(QUESTION));
export const CutOffAndSetAside = panel({
  messages: [reply({ agentId: 'ada', cutOff: 'length' }), reply({ agentId: 'brook', aside: '\nCyrus: I agree.' })],
});
export const NobodyPicked = panel({ messages: DISCUSSION }, (store) => store.toggleAgent('ada'));
export const NoAgents = panel({ agents: [] });
export const Notice = panel({}, (store) =>
  store.notify({ kind: 'damaged', detail: 'Some of the stored history could not be restored.' }),
);
export const TakesNoMessages = panel({
  adapter: { ...pausingAfter(''), restrictions: () => ({ messages: 'This debate takes no messages.' }) },
});
export const TenThousandMessages: StoryObj = {
  render: () => html`<conversation-panel .store=${storeWith({ messages: longThread(10_000) })}></conversation-panel>`,
};
export const CodeAndMath = panel({ messages: [reply({ agentId: 'ada', text: MARKDOWN })] });
export const Saved = panel({ messages: DISCUSSION, storage: memoryStorage() });
export const NotSaved = panel({
  messages: DISCUSSION,
  storage: { ...memoryStorage(), write: () => Promise.reject(new Error('The disk is full.')) },
});
export const Menu: StoryObj = { ...panel({ messages: DISCUSSION }), play: pressing('more') };
export const Search: StoryObj = { ...panel({ messages: DISCUSSION }), play: pressing('more', 'Search') };
