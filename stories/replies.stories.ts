import type { Meta, StoryObj } from '@storybook/web-components-vite';
import type { Adapter, Part, Tool } from '../src/index.js';
import { pausingAfter } from './support/backends.js';
import { find, press, sees, seesCount, send } from './support/play.js';
import { WIDGET } from './support/render.js';
import { ASKED, QUESTION, reply } from './support/samples.js';
import { storeWith } from './support/stores.js';

export default { ...WIDGET, title: 'Replies' } satisfies Meta;

const MARKDOWN = [
  '## The bill',
  'It is $b = \\max(f, u p)$, with a floor of $49.',
  '```js\n// Never below the floor.\nconst bill = Math.max(floor, units * prices["unit"]);\n```',
  '- [x] Set a floor\n- [ ] Set a [cap](https://example.org/caps)',
  '> Prices are easier to lower than to raise.',
  '![Revenue by quarter](https://example.org/chart.png)',
].join('\n\n');

const STEPS: Part[] = [
  { type: 'reasoning', text: 'Last quarter’s figures will tell.', seconds: 3 },
  { type: 'tool', id: 'a', name: 'search', state: 'failed', input: { query: 'churn' }, error: 'The search timed out.' },
  { type: 'tool', id: 'b', name: 'revenue', state: 'done', input: { quarter: 3 }, output: { seats: 412 } },
  { type: 'text', text: 'A floor helps' },
];

const ENCLOSURES: Part[] = [
  { type: 'text', text: 'A floor helps' },
  { type: 'file', name: 'plans.csv', mediaType: 'text/csv', content: 'plan,floor\nTeam,49\nScale,399' },
  { type: 'file', name: 'chart.png', mediaType: 'image/png', url: 'https://example.org/chart.png' },
  { type: 'source', url: 'https://example.org/pricing', title: 'A survey of pricing' },
  { type: 'source', url: 'https://example.org/churn', title: 'Churn by plan' },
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

export const Markdown: StoryObj = {
  loaders: storeWith({ messages: [reply({ text: MARKDOWN })] }),
  async play() {
    await seesCount('(math)', 1);
    await sees('(code .keyword)', 'const');
    await seesCount('(img)', 0);
  },
};

export const Reasoning: StoryObj = {
  loaders: storeWith({ adapter: pausingAfter('Usage pricing makes revenue swing, so', 'reasoning') }),
  async play() {
    await send(QUESTION);
    await press('(summary)');
    await sees('([part=reasoning] div)', 'revenue swing');
  },
};

export const ToolCalls: StoryObj = {
  loaders: storeWith({ messages: [ASKED, reply({ parts: STEPS })] }),
  async play() {
    await press('(summary)', 'revenue');
    await sees('(pre)', '412');
    await sees('tool', 'The search timed out.');
  },
};

export const Approval: StoryObj = {
  loaders: storeWith({ adapter: callingRevenue, tools: [revenue] }),
  async play() {
    await send(QUESTION);
    await sees('(button)', 'Approve');
  },
};

export const Denied: StoryObj = {
  loaders: Approval.loaders,
  async play() {
    await send(QUESTION);
    await press('(button)', 'Deny');
    await sees('body', 'Thank you.');
    await sees('tool', 'Denied');
  },
};

export const FilesAndSources: StoryObj = {
  loaders: storeWith({ messages: [ASKED, reply({ parts: ENCLOSURES })] }),
  async play() {
    await press('(summary)', 'plans.csv');
    await sees('(pre)', 'Scale,399');
    await sees('sources', 'A survey of pricing');
  },
};

export const SpokeForAnother: StoryObj = {
  loaders: storeWith({ messages: [ASKED, reply({ aside: '\nCyrus: I agree.' })] }),
  async play() {
    await press('(summary)');
    await sees('([part=aside] div)', 'I agree.');
  },
};

export const VersionsAndLeftOut: StoryObj = {
  loaders: storeWith({ messages: [{ ...ASKED, excluded: true }, reply({ id: 'reply', text: 'Yes.' })] }),
  async play({ loaded }) {
    await loaded.store.editMessage('reply', 'Only with a monthly floor.');
    await find('body', 'monthly floor');
    await press('([name=previous])');
    await sees('body', 'Yes.');
    await sees('mark');
  },
};

export const MixedDirections: StoryObj = {
  loaders: storeWith({ messages: [ASKED, reply({ text: 'نعم، مع حد أدنى قدره 49 USD.\n\nThat is, with a floor.' })] }),
  async play() {
    await sees('(p:dir(rtl))', 'نعم');
    await sees('(p:dir(ltr))', 'with a floor');
  },
};
