/* global store, axe */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import axeCore from 'axe-core';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { launchBrowser } from '../support/browser.js';
import { openTab, rawDatabase, reload } from '../support/storage-site.js';
import { MODULE_SCRIPT, replies, roundtable, say, serveWidget, stopNextReply } from '../support/widget-site.js';

const STRICT = { 'content-security-policy': "default-src 'self'; require-trusted-types-for 'script'" };

let browser, context, site, finishReply;

beforeAll(async () => (browser = await launchBrowser()));
afterAll(() => browser.close());
afterEach(async () => {
  await context.close();
  site.close();
});

async function visit(attributes = 'persist="chat"') {
  async function* reply({ messages }) {
    yield 'The start';
    if (messages.at(-1).content.includes('Slow')) await new Promise((resolve) => (finishReply = resolve));
    yield ' and the end.';
  }
  const body = `${MODULE_SCRIPT}<conversation-list></conversation-list>${roundtable(attributes)}`;
  site = await serveWidget(body, { reply, headers: STRICT });
  context = await browser.newContext();
  return openTab(context, site.url);
}

const lists = (page, titles) =>
  expect.poll(() => page.locator('conversation-list .title').allTextContents()).toEqual(titles);
const shows = (page, texts) =>
  expect
    .poll(() =>
      page.evaluate(() =>
        store()
          .$messages.get()
          .map(({ text }) => text),
      ),
    )
    .toEqual(texts);
const row = (page, title) => page.locator('[part~=conversation]', { hasText: title });

async function start(page, text) {
  await page.locator('[part=new]').click();
  await say(page, text);
  await replies(page, 1);
}

async function choose(page, title, name) {
  await page.getByRole('button', { name: `More for ${title}` }).click();
  await page.getByRole('menuitem', { name }).click();
}

it('titles each conversation from its first message, switches, and comes back to the open one', async () => {
  const page = await visit();
  const other = await openTab(context, site.url);
  for (const text of ['Pricing', '<b>Hiring</b>', 'Roadmap']) await start(page, text);
  await lists(other, ['Roadmap', '<b>Hiring</b>', 'Pricing']);
  await row(page, 'Hiring').click();
  await reload(page);
  await shows(page, ['<b>Hiring</b>', 'The start and the end.']);
  await expect.poll(() => row(page, 'Hiring').getAttribute('aria-current')).toBe('true');
  await page.evaluate(axeCore.source);
  expect((await page.evaluate(() => axe.run('conversation-list', { preload: false }))).violations).toEqual([]);
});

it('a reply goes on and rotates off screen, and its store is freed once it is saved', async () => {
  const page = await visit();
  await say(page, 'Slow');
  await page.locator('[part=body]', { hasText: 'The start' }).waitFor();
  await page.evaluate(() => void (window.first = store()));
  await start(page, 'Quick');
  await row(page, 'Replying…').waitFor();
  finishReply();
  await row(page, 'Replying…').waitFor({ state: 'detached' });
  await shows(page, ['Quick', 'The start and the end.']);
  await expect.poll(() => page.evaluate(async () => (await indexedDB.databases()).length)).toBe(2);

  await row(page, 'Slow').click();
  await shows(page, ['Slow', 'The start and the end.']);
  expect(await page.evaluate(() => [store() === window.first, store().$floor.get().nextIds])).toEqual([
    false,
    ['birch'],
  ]);
});

it('renames a conversation, open or not, and searches titles and messages in any case or accent', async () => {
  const page = await visit();
  for (const text of ['Crème brûlée', 'Roadmap']) await start(page, text);
  for (const [title, typed, key] of [
    ['Crème', 'Desserts', 'Enter'],
    ['Roadmap', 'Plans', 'Enter'],
    ['Plans', 'No', 'Escape'],
  ]) {
    await choose(page, title, 'Rename');
    // Safari's Enter that only confirms a composition.
    await page.locator('.rename').dispatchEvent('keydown', { key: 'Enter', keyCode: 229 });
    await page.keyboard.type(typed);
    await page.keyboard.press(key);
  }
  await lists(page, ['Plans', 'Desserts']);
  await page.locator('conversation-list [part=search]').fill(' CREME ');
  await lists(page, ['Desserts']);
  await page.locator('conversation-list [part=search]').fill('plan');
  await lists(page, ['Plans']);
  await page.locator('conversation-list [part=search]').fill('nowhere');
  await page.getByText('No conversation matches.').waitFor();
});

it('finds what the thread shows, and counts it: nothing on a hidden branch, and no deleted message', async () => {
  const page = await visit();
  await start(page, 'Budget');
  const search = (text) => page.locator('conversation-list [part=search]').fill(text);
  const counts = (text) => expect.poll(() => row(page, 'Budget').innerText()).toContain(text);
  await page.evaluate(async () => {
    const texts = ['Sell the **walrus**.', 'Fund R\\&D.', 'Quite.'];
    const respond = async function* () {
      yield { type: 'text', text: texts.shift() };
    };
    store().configure({ adapter: { respond } });
    await store().nextTurn();
    await store().regenerate(store().$messages.get().at(-1).id);
  });
  await search('r&d');
  await lists(page, ['Budget']);
  await search('the walrus');
  await page.getByText('No conversation matches.').waitFor();
  await search('');

  await page.evaluate(() => store().nextTurn());
  await page.evaluate(() => store().deleteMessage(store().$messages.get().at(-1).id));
  await counts('3 messages');
  // The deleted message is on the branch that this leaves.
  await page.evaluate(() => {
    const { id, versions } = store().$messages.get().at(-1);
    return store().showVersion(id, versions[0].id);
  });
  await search('the walrus');
  await counts('3 messages');
});

it('says that a conversation in the background waits for an approval', async () => {
  const page = await visit();
  await page.evaluate(() => {
    const respond = async function* ({ steps }) {
      await new Promise((resolve) => (window.goOn = resolve));
      if (!steps.length) yield { type: 'tool', state: 'running', id: 'call', name: 'pay', input: {} };
    };
    store().configure({ adapter: { respond }, tools: [{ name: 'pay', description: 'Pays.', run: () => 'Paid' }] });
    void store().send('Invoice');
  });
  await row(page, 'Invoice').getByText('Replying…').waitFor();
  await page.locator('[part=new]').click();
  await expect.poll(() => page.evaluate(() => 'goOn' in window)).toBe(true);
  await page.evaluate(() => window.goOn());
  await row(page, 'Invoice').getByText('Waiting for your answer').waitFor();
});

it('erasing the key takes away Undo and its title in every tab', async () => {
  const page = await visit();
  await start(page, 'Secret');
  await choose(page, 'Secret', 'Delete');
  const undo = page.getByRole('button', { name: 'Undo' });
  await undo.waitFor();
  const other = await openTab(context, site.url);
  await other.evaluate(`import('/dist/agent-roundtable.js').then((code) => code.eraseConversations('chat'))`);
  await undo.waitFor({ state: 'detached' });
  expect(await page.getByText('Secret').count()).toBe(0);
});

it('deletes at once and without a trace, even in mid-reply, and Undo brings all of it back', async () => {
  const page = await visit();
  await start(page, 'Kept');
  await page.locator('[part=new]').click();
  await say(page, 'Slow secret');
  await page.locator('[part=body]', { hasText: 'The start' }).waitFor();
  await page.locator('textarea').fill('A secret draft');
  await choose(page, 'Slow secret', 'Delete');
  await page.locator('conversation-list .undo:focus').waitFor();
  await lists(page, ['Kept']);
  await shows(page, ['Kept', 'The start and the end.']);
  const tables = await page.evaluate(rawDatabase);
  expect([tables.heads.length, JSON.stringify(tables).includes('secret')]).toEqual([1, false]);

  await page.keyboard.press('Enter');
  await shows(page, ['Slow secret', 'The start']);
  await expect.poll(() => page.locator('textarea').inputValue()).toBe('A secret draft');
  await lists(page, ['Slow secret', 'Kept']);
});

it('keeps the focus on an entry that moves, and marks the open one by more than colour', async () => {
  const page = await visit();
  await start(page, 'First');
  await start(page, 'Second');
  await row(page, 'First').click();
  await shows(page, ['First', 'The start and the end.']);
  const marks = () =>
    page
      .locator('[part~=conversation]')
      .evaluateAll((all) => all.map((each) => getComputedStyle(each).borderLeftWidth));
  await expect.poll(marks).toEqual(['1px', '3px']);
  await page.evaluate(() => store().send('Again'));
  await lists(page, ['First', 'Second']);
  expect(await row(page, 'First').evaluate((button) => button.matches(':focus'))).toBe(true);
});

it('says what to set when nothing is stored', async () => {
  await (await visit('')).getByText('Set the persist attribute').waitFor();
});

it('works on a page’s own storage, as in the REST example', async () => {
  const server = spawn(process.execPath, ['examples/rest-storage/server.js'], { env: { ...process.env, PORT: '0' } });
  site = { close: () => server.kill() };
  context = await browser.newContext();
  const page = await openTab(context, String(await once(server.stdout, 'data')).trim());
  for (const text of ['Pricing', 'Hiring']) {
    await page.locator('[part=new]').click();
    await stopNextReply(page);
    await say(page, text);
    await page.locator('[part=retry]').waitFor();
    await page.locator('[part=save]', { hasText: /^Saved/ }).waitFor();
    await row(page, text).waitFor();
    await row(page, 'Replying…').waitFor({ state: 'detached' });
  }
  await reload(page);
  await lists(page, ['Hiring', 'Pricing']);
  await row(page, 'Pricing').click();
  await page.locator('[part=body]', { hasText: /^\s*Pricing\s*$/ }).waitFor();
});

it('a list finds a roundtable that joins the page after it', async () => {
  site = await serveWidget(`${MODULE_SCRIPT}<conversation-list></conversation-list><main></main>`);
  context = await browser.newContext();
  const page = await context.newPage();
  await page.goto(site.url);
  await page.getByText('This list needs an <agent-roundtable>').waitFor();
  await page.locator('main').evaluate((main, markup) => (main.innerHTML = markup), roundtable('persist="chat"'));
  await say(page, 'Late start');
  await lists(page, ['Late start']);
});
