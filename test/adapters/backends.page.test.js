import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { answerApproval, openPage, settledReplies, shown, startExample } from '../support/backend-page.js';
import { launchBrowser } from '../support/browser.js';
import { say } from '../support/widget-site.js';

let browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

const open = async (example) => openPage(browser, await startExample(example));
const callOf = ({ parts }) => parts.find(({ type }) => type === 'tool');

describe('the AI SDK example', () => {
  it('streams reasoning and text from an unchanged route, agent after agent', async () => {
    const page = await open('ai-sdk');
    await say(page, 'Hello');
    await say(page, 'And you?');
    const reply = {
      status: 'complete',
      text: 'This came through **streamText**.',
      reasoning: 'A short answer will do.',
    };
    expect(await settledReplies(page, 2)).toMatchObject([
      { name: 'Ada', ...reply },
      { name: 'Brook', ...reply },
    ]);
    await shown(page, 'This came through streamText.');
  });

  it.each([
    [true, 'done', 'It is 21 °C in Oslo.'],
    [false, 'denied', 'Then I will not look.'],
  ])("runs the route's tool only with approval (%s)", async (approved, state, text) => {
    const page = await open('ai-sdk');
    await say(page, 'How is the weather?');
    await answerApproval(page, approved);
    const [reply] = await settledReplies(page, 1);
    expect([reply.status, reply.text, callOf(reply).state]).toEqual(['complete', text, state]);
  });
});

describe('the AG-UI example', () => {
  it('keeps state for each agent, and gives a speaker of its own a message and a place in the list', async () => {
    const page = await open('ag-ui');
    for (const text of ['One', 'Two', 'Please review']) await say(page, text);
    expect((await settledReplies(page, 4)).map(({ name, text }) => `${name}: ${text}`)).toEqual([
      'Ada: This is run **1** on the thread of Ada.',
      'Brook: This is run **1** on the thread of Brook.',
      'Ada: This is run **2** on the thread of Ada.',
      'Reviewer: I have read it, and it holds.',
    ]);
    await page.locator('agent-list').getByText('Reviewer').first().waitFor();
  });

  it.each([
    [true, 'done', 'It is published.'],
    [false, 'denied', 'It stays a draft.'],
  ])("resumes an interrupt with the person's answer (%s)", async (approved, state, text) => {
    const page = await open('ag-ui');
    await say(page, 'Publish it');
    await answerApproval(page, approved);
    const [reply] = await settledReplies(page, 1);
    expect([reply.status, reply.text, callOf(reply).state]).toEqual(['complete', text, state]);
  });
});

it('the custom example mixes a JSON route and a WebSocket in one conversation', async () => {
  const page = await open('custom-backend');
  await say(page, 'One');
  await say(page, 'Two');
  expect(await settledReplies(page, 2)).toMatchObject([
    { status: 'complete', text: 'Ada here, by **JSON**. Messages read: 1.' },
    { status: 'complete', text: 'Brook here, by **WebSocket**. Messages read: 3.' },
  ]);
  await shown(page, 'Brook here, by WebSocket.');
  expect(await page.evaluate(() => document.querySelector('agent-roundtable').store.$notices.get())).toEqual([]);
});
