/* global widget */
import axe from 'axe-core';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { launchBrowser } from '../support/browser.js';
import { MODULE_SCRIPT, say, serveWidget } from '../support/widget-site.js';

const POLICY = "default-src 'self'; require-trusted-types-for 'script'";

let browser, site, page, problems;

beforeAll(async () => {
  browser = await launchBrowser();
  site = await serveWidget(MODULE_SCRIPT, { headers: { 'content-security-policy': POLICY } });
});
afterEach(async () => {
  await page.close();
  expect(problems).toEqual([]);
});
afterAll(async () => {
  await browser.close();
  site.close();
});

/** Runs in the page. */
function showDesk(view) {
  const element = (tag, attributes) => {
    const made = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    return made;
  };
  const call = (name, input = {}) => ({ type: 'tool', id: name, name, state: 'running', input });
  const schema = {
    type: 'object',
    required: ['invoice', 'email'],
    properties: {
      invoice: {
        oneOf: [
          { const: 17, title: '3 March, €40' },
          { const: 18, title: '3 March, €40 again' },
        ],
      },
      email: { type: 'string', format: 'email', description: 'For the receipt' },
      call_back: { type: 'boolean' },
    },
  };
  const tool = (name, label, run, needsApproval = false) => ({
    name,
    label,
    run,
    needsApproval,
    description: '',
    parameters: {},
  });
  const desk = element('agent-roundtable', { mode: 'team', view, persist: 'desk' });
  desk.append(
    element('chat-agent', { name: 'Triage', tools: '', handoffs: 'billing' }),
    element('chat-agent', { name: 'Billing', tools: 'invoices refund', description: 'Invoices and refunds' }),
  );
  desk.context = () => ({ path: '/invoices' });
  desk.tools = [
    tool('invoices', 'Looked up your invoices', (_, { cite, ask, context }) => {
      cite({ url: 'https://help.example/refunds', title: 'Refunds and timing' });
      cite({ title: 'Terms of sale' });
      return ask({ message: `Which charge on ${context.path}?`, schema });
    }),
    tool('refund', 'Refund a charge', () => 'ok', true),
  ];
  window.offered = {};
  desk.adapter = {
    async *respond({ agent, steps, tools }) {
      window.offered[agent.id] = tools.map(({ name }) => name);
      if (agent.id === 'triage') return yield call('transfer', { to: 'billing' });
      if (steps.length === 0) return yield call('invoices');
      if (steps.length === 1) return yield call('refund', steps[0][0].output);
      yield { type: 'text', text: 'That takes five days.[1] See **the terms [2]**, not `list[1]` or [3].' };
    },
  };
  document.querySelector('agent-roundtable')?.remove();
  document.body.append((window.widget = desk));
}

async function open(view, scheme) {
  await page.goto(site.url);
  await page.evaluate(`import('/dist/agent-roundtable.js').then(() => {})`);
  await page.evaluate((scheme) => (document.documentElement.style.colorScheme = scheme), scheme);
  await page.evaluate(showDesk, view);
}

async function violations() {
  await page.evaluate(axe.source);
  const found = await page.evaluate(() => window.axe.run(widget));
  return found.violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}

it.each([
  ['simple', 'light', 340],
  ['full', 'dark', 900],
])(
  'a customer is transferred, fills in a form, approves and follows a source (%s)',
  async (view, colorScheme, width) => {
    page = await browser.newPage({ viewport: { width, height: 760 } });
    problems = [];
    page.on('pageerror', (error) => problems.push(error.message));
    page.on('console', (line) => /Content Security|Trusted/.test(line.text()) && problems.push(line.text()));
    await open(view, colorScheme);
    await say(page, 'I was charged twice.');

    const form = page.getByRole('form', { name: 'Which charge on /invoices?' });
    await form.getByRole('button', { name: 'Submit' }).click();
    await form.getByLabel('Invoice').selectOption('3 March, €40 again');
    await form.getByLabel('Email').fill('ann@example.com');
    expect(await violations()).toEqual([]);
    await form.getByLabel('Email').press('Enter');

    await page.getByText('Billing asks for your approval: Refund a charge').waitFor();
    expect(await page.locator('[part=tool]').last().innerText()).toMatch(/18[^]*ann@example.com[^]*false/);
    await page.getByRole('button', { name: 'Approve' }).click();
    await page.locator('[part=body]', { hasText: 'That takes five days' }).waitFor();
    await page.waitForFunction(() => !widget.store.$floor.get().busy && widget.store.$save.get() === 'saved');
    expect(await page.evaluate('offered')).toEqual({ triage: ['transfer'], billing: ['invoices', 'refund'] });

    await open(view, colorScheme);
    const citation = page.getByRole('link', { name: 'Source 1: Refunds and timing' });
    expect(await citation.getAttribute('href')).toBe('https://help.example/refunds');
    expect(await page.locator('[part=body]').last().innerText()).toContain('not list[1] or [3].');
    await page.getByRole('button', { name: 'Source 2: Terms of sale' }).click();
    expect(await page.locator('li:focus').innerText()).toBe('Terms of sale');
    const thread = await page.getByRole('log').innerText();
    expect(thread.match(/Billing joined/g)).toHaveLength(1);
    expect(thread).toContain('Looked up your invoices');
    expect(thread.includes('Triage')).toBe(view === 'full');
    expect(await violations()).toEqual([]);
  },
);
