import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm, symlink } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { json } from 'node:stream/consumers';
import axe from 'axe-core';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { launchBrowser } from '../support/browser.js';
import { say } from '../support/widget-site.js';

const EXAMPLE = resolve('examples/support/server.js');
const requests = [];
const problems = [];
let browser, model, folder, example, origin;

function deltaFor({ messages, tools }) {
  const call = (name, input) => ({
    tool_calls: [{ index: 0, id: `call${requests.length}`, function: { name, arguments: JSON.stringify(input) } }],
  });
  const { role, content } = messages.at(-1);
  if (role === 'tool' && content.includes('called')) return { content: 'I have called someone.' };
  if (role === 'tool')
    return { content: `You have ${content.match(/10\d\d/g).join(' and ')}. Refunds take five days.[1]` };
  if (content.includes('a human')) return call('call_person', {});
  if (content.includes('Thank you')) return { content: 'You are welcome.' };
  return tools.some((tool) => tool.function.name === 'invoices')
    ? call('invoices', {})
    : call('transfer', { to: 'billing' });
}

beforeAll(async () => {
  model = createServer(async (request, response) => {
    requests.push(await json(request));
    const choices = [{ index: 0, delta: deltaFor(requests.at(-1)), finish_reason: 'stop' }];
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(`data: ${JSON.stringify({ choices })}\n\ndata: [DONE]\n\n`);
  }).listen(0, '127.0.0.1');
  [browser, folder] = await Promise.all([launchBrowser(), mkdtemp(join(tmpdir(), 'support-'))]);
  // Its database goes into the folder in which it runs.
  await symlink(resolve('dist'), join(folder, 'dist'));
  const env = { PORT: '0', MODEL: 'small', MODEL_URL: `http://127.0.0.1:${model.address().port}/v1` };
  example = spawn(process.execPath, [EXAMPLE], { cwd: folder, env, stdio: ['ignore', 'pipe', 'inherit'] });
  origin = new URL(String(await once(example.stdout, 'data'))).origin;
});

afterAll(async () => {
  example.kill();
  model.close();
  await Promise.all([browser.close(), once(example, 'exit')]);
  await rm(folder, { recursive: true });
});

async function open(user, options) {
  const page = await browser.newPage(options);
  page.on('pageerror', (error) => problems.push(error.message));
  await page.goto(`${origin}/${user}`);
  return page;
}

const button = (page, name) => page.getByRole('button', { name });
const lines = (page) => page.locator('[part=round]').allInnerTexts();
const announced = (page) => page.locator('.announcer p').allTextContents();

async function violations(page) {
  await page.evaluate(axe.source);
  const found = await page.evaluate(() => window.axe.run('agent-roundtable, conversation-list'));
  return found.violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}

it('is under 60 lines', async () => {
  expect((await readFile(EXAMPLE, 'utf8')).trimEnd().split('\n').length).toBeLessThan(60);
});

it('a customer is transferred, gets their own invoices and a source, and is helped by a person', async () => {
  const staff = await open('staff', { viewport: { width: 1000, height: 700 } });
  const customer = await open('customer-1', { viewport: { width: 380, height: 760 } });
  await say(customer, 'I was charged twice.');
  await customer.locator('[part=body]', { hasText: 'You have 1017 and 1018.' }).waitFor();
  const source = await customer.getByRole('link', { name: 'Source 1: Refunds and timing' }).getAttribute('href');
  expect(await (await fetch(new URL(source, origin))).text()).toContain('five working days');
  expect((await fetch(`${origin}/customer-2/chat/messages?conversation=customer-1&from=0&to=9`)).status).toBe(403);

  await button(customer, 'Talk to a person').click();
  await expect.poll(() => lines(customer)).toEqual(['Billing joined', 'A person has been called']);
  const other = await open('customer-2');
  await say(other, 'I want a human.');
  await other.locator('[part=body]', { hasText: 'I have called someone.' }).waitFor();
  expect(await button(other, 'Talk to a person').count()).toBe(0);

  // The list was open before either of them came.
  const rows = staff.locator('[part~=conversation]');
  await expect
    .poll(async () => (await rows.allInnerTexts()).slice(0, 2))
    .toEqual(
      [/charged twice[^]*Waiting for a person/, /a human[^]*Waiting for a person/].map((it) =>
        expect.stringMatching(it),
      ),
    );
  await rows.first().click();
  await staff.locator('[part=body]', { hasText: 'You have 1017' }).waitFor();
  await button(staff, 'Take over').click();
  await expect.poll(() => announced(customer)).toContain('A colleague joined');
  const asked = requests.length;
  await say(staff, 'I have refunded it.');
  await expect.poll(() => announced(customer)).toContain('Support team: I have refunded it.');
  await customer.reload();
  await expect.poll(() => lines(customer)).toEqual(['Billing joined', 'A colleague joined']);
  expect(await announced(customer)).toEqual([]);
  await say(customer, 'That was quick.');
  await staff.getByRole('log').getByText('That was quick.').waitFor();
  expect([await violations(customer), await violations(staff)]).toEqual([[], []]);

  await button(staff, 'Hand back').click();
  await button(customer, 'Talk to a person').waitFor();
  expect(requests).toHaveLength(asked);
  await say(customer, 'Thank you.');
  await customer.locator('[part=body]', { hasText: 'You are welcome.' }).waitFor();
  expect((await lines(customer)).at(-1)).toBe('The agents are answering again');
  expect(problems).toEqual([]);
});

it('the list of staff goes on past its first page', async () => {
  const write = (_, index) =>
    fetch(`${origin}/staff/chat/changes?conversation=old-${index}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ changes: [{ id: 'a', type: 'take-over' }] }),
    });
  await Promise.all(Array.from({ length: 130 }, write));
  const staff = await open('staff');
  const count = () => staff.locator('[part~=conversation]', { hasText: 'With a person' }).count();
  await button(staff, 'Show more').waitFor();
  expect(await count()).toBeLessThan(101);
  await button(staff, 'Show more').click();
  await expect.poll(count).toBe(130);
  expect(await button(staff, 'Show more').count()).toBe(0);
});
