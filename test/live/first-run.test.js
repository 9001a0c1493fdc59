// The page of `npm start`, from its scripted replies to a real model.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';

import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { launchBrowser } from '../support/browser.js';
import { serveStartPage } from '../support/start-page.js';
import { say } from '../support/widget-site.js';
import { startLlamaServer } from './servers.js';

let browser, site, llama;

beforeAll(async () => {
  [browser, llama, site] = await Promise.all([launchBrowser(), startLlamaServer(), serveStartPage()]);
});
afterAll(() => Promise.all([browser?.close(), llama?.stop(), site?.close()]));

/** No request leaves for anywhere but this test's own servers. `answers` stand in for other hosts. */
async function lookForModels(answers = {}) {
  const context = await browser.newContext();
  onTestFinished(() => context.close());
  const { url } = site;
  const asked = new Set();
  await context.route(
    (address) => address.origin !== new URL(url).origin,
    (route) => {
      const { host } = new URL(route.request().url());
      asked.add(host);
      return answers[host]?.(route) ?? route.abort('connectionrefused');
    },
  );
  const page = await context.newPage();
  await page.goto(url);
  await page.locator('textarea').waitFor();
  expect([...asked]).toEqual([]);
  await page.getByRole('button', { name: 'Look for one' }).click();
  return Object.assign(page, { asked });
}

async function throughLlama(route) {
  const { pathname } = new URL(route.request().url());
  await route.fulfill({ response: await route.fetch({ url: new URL(pathname, llama.endpoint).href }) });
}

async function expectRealReply(page) {
  await page.getByText('Write a message.').waitFor();
  await say(page, 'What is the answer?');
  await page.locator('[part~=body] strong', { hasText: '42' }).waitFor();
  expect(await page.locator('[part~=agent-message] [part~=body]').last().innerText()).toBe('The answer is 42.');
  expect(await page.locator('#source').innerText()).not.toContain('scripted');
}

it('finds a local server, lists its models, and checks the one that is picked', async () => {
  const page = await lookForModels({ 'localhost:8080': throughLlama });
  await page.getByText('Found llama.cpp.').waitFor();
  expect([...page.asked].sort()).toEqual(['localhost:11434', 'localhost:1234', 'localhost:8080']);
  await page.getByLabel('Local model').selectOption({ label: 'tiny-think' });
  await page.getByRole('button', { name: 'Use this model' }).click();
  await expectRealReply(page);
});

it('stays with the script when the picked model does not answer, and says why', async () => {
  const refuse = (route) => route.fulfill({ status: 400, json: { error: { message: 'Not enough memory' } } });
  const page = await lookForModels({
    'localhost:11434': (route) => (route.request().method() === 'GET' ? throughLlama(route) : refuse(route)),
  });
  await page.getByRole('button', { name: 'Use this model' }).click();
  await page.getByText('Not enough memory').waitFor();
  expect(await page.locator('#source').innerText()).toContain('scripted');
});

it('with no server, runs a file of the person’s in the tab, and names one that is no model', async () => {
  const page = await lookForModels();
  const picker = page.getByLabel('Or open a GGUF file');
  await page.getByText('did not answer on their usual ports').waitFor();
  await picker.setInputFiles({ name: 'notes.gguf', mimeType: '', buffer: Buffer.from('Milk, eggs') });
  await page.getByText('notes.gguf is not a GGUF model.').waitFor();
  await picker.setInputFiles(join(llama.models, 'tiny-think.gguf'));
  await expectRealReply(page);
});

it('downloads a model with its size and progress, and can cancel that', async () => {
  const body = await readFile(join(llama.models, 'tiny-think.gguf'));
  let isStalled = true;
  const headers = { 'content-length': `${body.length}`, etag: 'tiny', 'access-control-expose-headers': '*' };
  const stall = (route) => isStalled && route.request().method() === 'GET' && route.request().url().includes('resolve');
  const page = await lookForModels({
    'huggingface.co': async (route) => stall(route) || route.fulfill({ body, headers }),
  });
  const download = page.getByRole('button', { name: 'Download SmolLM2 360M Instruct (386 MB)' });
  await download.click();
  await page.getByText('0 MB of 386 MB').waitFor();
  await page.getByRole('button', { name: 'Cancel' }).click();
  await page.getByText('The download was cancelled.').waitFor();
  isStalled = false;
  await download.click();
  await expectRealReply(page);
});
