// What becomes of a tool's call across failures and reloads, on what ships.
import { afterAll, beforeAll, beforeEach, expect, it } from 'vitest';
import { openWindow } from '../../scripts/browsers/windows.js';
import { roundtable } from '../support/widget-site.js';
import { serveBuild } from './support/site.js';
import { visitorOf } from './support/visitor.js';

const BODY = '[part~=body]';
let browser, page, visitor, site;

beforeAll(async () => {
  [browser, site] = await Promise.all([openWindow('chromium'), serveBuild('module')]);
  page = browser.page;
  visitor = visitorOf(page);
});
afterAll(() => Promise.all([browser?.close(), site?.close()]));
beforeEach(({ task }) => {
  Object.assign(site, { requests: [], isFailing: () => false, markup: roundtable(`persist="${task.id}"`) });
});

const calling = (input) => ({
  tool_calls: [{ index: 0, id: 'call', function: { name: 'send_mail', arguments: JSON.stringify(input) } }],
});
const lastRequest = () => JSON.stringify(site.requests.at(-1).messages);
const mailsSent = () => visitor.eventually(() => sessionStorage.getItem(document.querySelector('[persist]').persist));

async function open({ hangs = false } = {}) {
  await page.goto(site.url);
  await visitor.sees('textarea');
  await page.evaluate((hangs) => {
    const table = document.querySelector('agent-roundtable');
    const parameters = { type: 'object', properties: { to: { type: 'string' } }, required: ['to'] };
    function run() {
      sessionStorage.setItem(table.persist, Number(sessionStorage.getItem(table.persist)) + 1);
      return hangs ? new Promise(() => {}) : 'Receipt 17';
    }
    table.tools = [{ name: 'send_mail', description: 'Sends a mail', parameters, run }];
  }, hangs);
}

it('asks only for arguments that fit, and the agent knows the result after a reload', async () => {
  const answers = [calling({ to: 7 }), calling({ to: 'Kim' }), []];
  site.answer = () => answers[site.requests.length - 1] ?? 'Sent.';
  await open();
  await visitor.say('Write to Kim');
  await visitor.click('button', 'Approve');
  await expect.poll(() => site.requests.length).toBe(3);
  expect(lastRequest()).toMatch(/Expected .{1,4}string.*Receipt 17/);
  await visitor.untilIdle();
  await visitor.texts('[part~=save]').toEqual(['Saved']);

  await open();
  await visitor.say('@Atlas did it work?');
  await visitor.sees(BODY, 'Sent.');
  expect(lastRequest()).toContain('Receipt 17');
  await mailsSent().toBe('1');
});

it('says after a reload that a running call may have gone through, and does not run it again', async () => {
  site.answer = () => (site.requests.length === 1 ? calling({ to: 'Kim' }) : 'I cannot tell.');
  await open({ hangs: true });
  await visitor.say('Write to Kim');
  await visitor.click('button', 'Approve');
  await mailsSent().toBe('1');

  await open();
  await visitor.sees('[part~=tool]', 'may or may not have gone through');
  await visitor.click('button', 'Retry');
  await visitor.sees(BODY, 'I cannot tell.');
  expect(site.requests.at(-1).messages.at(-1)).toMatchObject({
    role: 'tool',
    content: expect.stringContaining('may or may not'),
  });
  await mailsSent().toBe('1');
});

it('runs no tool while the code that checks its arguments does not load', async () => {
  site.answer = () => calling({ to: 'Kim' });
  site.isFailing = (path) => path.includes('.schemas.');
  await open();
  await visitor.say('Write to Kim');
  await visitor.sees('[part~=agent-message]', 'did not load');
  await mailsSent().toBe(null);
});
