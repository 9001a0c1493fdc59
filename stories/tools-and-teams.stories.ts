import type { Meta, StoryObj } from '@storybook/web-components-vite';
import type { Adapter, Tool } from '../src/index.js';
import { press, sees, send } from './support/play.js';
import { WIDGET } from './support/render.js';
import { storeWith } from './support/stores.js';

export default { ...WIDGET, title: 'Tools and teams' } satisfies Meta;

const invoices: Tool = {
  name: 'invoices',
  label: 'Looked up your invoices',
  description: 'The customer’s invoices',
  parameters: {},
  needsApproval: false,
  run(_input, { cite, ask }) {
    cite({ url: 'https://example.org/refunds', title: 'Refunds and timing' });
    const properties = {
      refundTo: { enum: ['My card', 'My balance'], default: 'My card' },
      email: { type: 'string', format: 'email', description: 'For the receipt' },
    };
    return ask({ message: 'Where shall the refund go?', schema: { properties, required: ['refundTo'] } });
  },
};

const desk: Adapter = {
  async *respond({ agent, steps }) {
    if (agent.id === 'triage') {
      yield { type: 'text', text: 'Sorry about that. Billing can check it.' };
      yield { type: 'tool', id: 'a', name: 'transfer', state: 'running', input: { to: 'billing' } };
    } else if (steps.length === 0) yield { type: 'tool', id: 'b', name: 'invoices', state: 'running', input: {} };
    else yield { type: 'text', text: 'A refund takes up to five working days.[1]' };
  },
};

const agents = [
  { name: 'Triage', tools: [] },
  { name: 'Billing', description: 'Invoices and refunds', tools: ['invoices'] },
];

export const TransferAndForm: StoryObj = {
  loaders: storeWith({ agents, mode: 'team', adapter: desk, tools: [invoices] }),
  async play() {
    await send('I was charged twice this month.');
    await sees('round', 'Billing joined');
    await sees('form', 'Where shall the refund go?');
  },
};

export const Citation: StoryObj = {
  loaders: TransferAndForm.loaders,
  async play() {
    await send('I was charged twice this month.');
    await press('form-submit');
    await sees('(a.citation)', '1');
  },
};
