import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { openPage, settledReplies, shown } from '../support/backend-page.js';
import { launchBrowser } from '../support/browser.js';
import { MODULE_SCRIPT, say, serveWidget } from '../support/widget-site.js';
import { startLlamaServer, startMastra } from './servers.js';

let browser, llama, mastra;

beforeAll(async () => {
  [browser, llama] = await Promise.all([launchBrowser(), startLlamaServer()]);
  mastra = await startMastra(llama.endpoint);
});
afterAll(() => Promise.all([browser?.close(), llama?.stop(), mastra?.stop()]));

const seen = async () => (await fetch(mastra.url)).json();
const lastPrompt = async () => JSON.stringify((await seen()).prompts.at(-1));

async function open(agent, adaAttributes = '') {
  const site = await serveWidget(`${MODULE_SCRIPT}
    <agent-roundtable backend="ag-ui" endpoint="${mastra.url}/${agent}" instructions="We plan a picnic.">
      <chat-agent name="Ada" instructions="Argue for the park." ${adaAttributes}></chat-agent>
      <chat-agent name="Brook" instructions="Argue for the beach."></chat-agent>
    </agent-roundtable>`);
  onTestFinished(site.close);
  return openPage(browser, site.url);
}

it('each agent’s instructions reach the model behind Mastra, and not the other’s', async () => {
  const page = await open('talker');
  for (const [turn, [own, other]] of [
    ['park', 'beach'],
    ['beach', 'park'],
  ].entries()) {
    await say(page, 'Where shall we go?');
    expect((await settledReplies(page, turn + 1)).at(-1).status).toBe('complete');
    const prompt = await lastPrompt();
    for (const text of ['We plan a picnic.', `Argue for the ${own}.`]) expect(prompt).toContain(text);
    expect(prompt).not.toContain(other);
  }
});

it('a trimmed history keeps the instructions, the opening question and the latest one', async () => {
  const page = await open('talker', 'history-tokens="400"');
  for (let turn = 1; turn <= 9; turn++) {
    await say(page, `Question ${turn}.`);
    await settledReplies(page, turn);
  }
  expect((await settledReplies(page, 9)).at(-1)).toMatchObject({ status: 'complete', briefing: { trimmed: true } });
  const prompt = await lastPrompt();
  for (const text of ['Argue for the park.', 'Question 1.', 'Question 9.']) expect(prompt).toContain(text);
  expect(prompt).not.toContain('Question 3.');
});

it.each([
  ['Approve', 'done', 1],
  ['Deny', 'denied', 0],
])('%s on Mastra’s approval, which names the tool, leaves the call %s', async (button, state, runs) => {
  const before = (await seen()).toolRuns.length;
  const page = await open('forecaster');
  await say(page, 'How is the weather?');
  await shown(page, 'get_weather');
  await shown(page, 'city');
  await page.getByRole('button', { name: button }).click();
  const [reply] = await settledReplies(page, 1);
  expect(reply.error).toBeUndefined();
  expect(reply.parts.filter(({ type }) => type === 'tool')).toMatchObject([{ name: 'get_weather', state }]);
  expect((await seen()).toolRuns).toHaveLength(before + runs);
});
