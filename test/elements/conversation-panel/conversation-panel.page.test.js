/* global store, step, thread, inView, panel */
import axe from 'axe-core';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { launchBrowser } from '../../support/browser.js';
import { showThread, THREAD_PAGE } from '../../support/thread-page.js';
import { serveWidget } from '../../support/widget-site.js';

const poll = (read) => expect.poll(() => page.evaluate(read));

let browser, site, otherSite, page, errors;

beforeAll(async () => {
  [browser, site, otherSite] = await Promise.all([
    launchBrowser({ ignoreDefaultArgs: ['--hide-scrollbars'] }),
    serveWidget(THREAD_PAGE),
    serveWidget('Elsewhere'),
  ]);
});

afterAll(async () => {
  await browser.close();
  site.close();
  otherSite.close();
});

afterEach(async () => {
  errors.push(...(await page.evaluate(() => window.reported)));
  await page.context().close();
  expect(errors).toEqual([]);
});

async function open(length, options) {
  errors = [];
  page = await (await browser.newContext({ viewport: { width: 760, height: 600 }, ...options })).newPage();
  page.on('pageerror', (error) => errors.push(error.message));
  await page.goto(site.url);
  await page.evaluate(() => {
    window.reported = [];
    addEventListener('error', ({ message }) => window.reported.push(message));
  });
  await page.evaluate(showThread, length);
}

const startReply = (text) => page.evaluate((text) => [void store.nextTurn(), step(text)], text);
const settle = () =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

/** The first message in view, once the thread has stopped scrolling. */
const firstAtRest = () =>
  page.evaluate(async () => {
    for (let [top, still] = [NaN, 0]; still < 2; await new Promise(requestAnimationFrame))
      [top, still] = [thread.scrollTop, thread.scrollTop === top ? still + 1 : 0];
    return inView()[0];
  });

it('a link that is clicked mid-reply opens in a new tab, and the reply goes on', async () => {
  await open(0);
  await startReply(`[x](javascript:void(0)) and [there](${otherSite.url}) and [half](${otherSite.url}pa`);
  const [tab] = await Promise.all([page.context().waitForEvent('page'), page.getByText('there').click()]);
  await tab.waitForLoadState();
  expect([tab.url(), await tab.evaluate(() => window.opener)]).toEqual([otherSite.url, null]);
  expect(await page.locator('a[href]').allTextContents()).toEqual(['there']);
  await tab.close();
  await page.evaluate(() => [step('ge) done'), step()]);
  await poll(() => store.$messages.get()[0].status).toBe('complete');
});

it('a slow press on Copy works while the reply grows', async () => {
  await open(20, { permissions: ['clipboard-read', 'clipboard-write'] });
  await startReply('Here:\n\n```sh\nls *.log\n```\n\nAnd');
  await page.locator('figure', { hasText: 'ls *.log' }).getByRole('button').hover();
  await page.mouse.down();
  await page.evaluate(() => step(`${'\n\nmore'.repeat(30)} last words`));
  await page.getByText('last words').waitFor();
  await settle();
  await page.mouse.up();
  await poll(() => navigator.clipboard.readText()).toBe('ls *.log');
  await poll(() => thread.scrollHeight - thread.clientHeight - thread.scrollTop).toBeLessThan(2);
});

it('the wheel and Page Up go back through a long thread without a gap or a step forwards', async () => {
  await open(10_000);
  await page.locator('[role=log]').hover();
  await page.locator('[role=log]').focus();
  let first = await firstAtRest();
  for (let turn = 0; turn < 30; turn++) {
    await (turn < 24 ? page.mouse.wheel(0, -400) : page.keyboard.press('PageUp'));
    await poll(() => inView()[0]).toBeLessThan(first);
    const seen = await page.evaluate(() => inView());
    expect(seen).toEqual(seen.map((_, index) => seen[0] + index));
    expect(first - seen[0]).toBeLessThan(14);
    first = await firstAtRest();
  }
});

it('dragging the scrollbar reaches the middle, the start and the end of 10,000 messages', async () => {
  await open(10_000);
  const box = await page.locator('[role=log]').boundingBox();
  async function dragTo(y) {
    await page.mouse.move(box.x + box.width - 6, box.y + y, { steps: 8 });
    // The browser drops a move that shares its frame with another, so the last one gets a frame of its own.
    await settle();
    await page.mouse.move(box.x + box.width - 5, box.y + y);
  }
  await dragTo(box.height - 18);
  await page.mouse.down();
  await dragTo(box.height / 2);
  await poll(() => Math.abs(inView()[0] - 5000)).toBeLessThan(500);
  await dragTo(0);
  await poll(() => inView()[0]).toBe(0);
  await dragTo(box.height);
  await poll(() => inView().at(-1)).toBe(9999);
  await page.mouse.up();
  await poll(() => inView().at(-1)).toBe(9999);
  expect(await page.locator('[part~=message]').count()).toBeLessThanOrEqual(120);
});

it('Enter during a real composition does not send', async () => {
  await open(0);
  const session = await page.context().newCDPSession(page);
  await page.locator('textarea').focus();
  await session.send('Input.imeSetComposition', { text: 'にほん', selectionStart: 3, selectionEnd: 3 });
  await session.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', windowsVirtualKeyCode: 13 });
  await session.send('Input.insertText', { text: '日本' });
  expect(await page.evaluate(() => [store.$draft.get(), store.$messages.get().length])).toEqual(['日本', 0]);
  await page.keyboard.press('Enter');
  await poll(() => store.$messages.get()[0]?.text).toBe('日本');
});

it('on a touch keyboard Enter breaks the line and the button sends', async () => {
  await open(0, { hasTouch: true, isMobile: true });
  await page.locator('textarea').pressSequentially('one\ntwo');
  await page.getByRole('button', { name: 'Send' }).tap();
  await poll(() => store.$messages.get()[0]?.text).toBe('one\ntwo');
});

it('no raw Markdown shows while the renderer is on its way', async () => {
  await open(0);
  const release = await delay('.markdown.');
  await page.evaluate(() => [void store.send('Go'), step('Now **bold**'), step()]);
  await poll(() => store.$messages.get()[1]?.status).toBe('complete');
  expect(await page.locator('[part=body]').allTextContents()).toEqual(['Go', '']);
  release();
  await page.locator('strong').waitFor();
});

it('a reply is plain text, and the chat goes on, when the rest of the code cannot be fetched', async () => {
  await open(0);
  await page.route('**/dist/**', (route) => route.abort());
  await startReply('Still **readable**');
  await page.getByText('Still **readable**').waitFor();
  await page.getByRole('button', { name: 'More' }).click();
  await page.getByRole('menuitem', { name: 'Search' }).click();
  await page.getByText('did not load').waitFor();
});

/** Holds back a chunk until the function that it returns is called. */
async function delay(chunk) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(`**/dist/*${chunk}*`, (route) => released.then(() => route.continue()));
  return release;
}

const exchange = (number, text) =>
  page.evaluate(
    ([number, text]) => Promise.all([store.send(`#${number} Go`), step(`#${number + 1} ${text}`), step()]),
    [number, text],
  );
const distanceFromEnd = () => thread.scrollHeight - thread.clientHeight - thread.scrollTop;

it('a thread that has grown long offers the way back to its end', async () => {
  await open(10);
  for (const number of [10, 12, 14]) await exchange(number, 'More\n\nand more');
  await poll(() => inView().at(-1)).toBe(15);
  await poll(distanceFromEnd).toBeLessThan(2);

  await page.evaluate(() => (thread.scrollTop -= 300));
  await page.getByRole('button', { name: 'Jump to latest' }).click();
  await poll(distanceFromEnd).toBeLessThan(2);
});

it('with no more code to be had, a thread grows long, and a failure, Retry and a waiting message still show', async () => {
  await open(10);
  await page.route('**/dist/**', (route) => route.abort());
  for (const number of [10, 12, 14]) await exchange(number, 'More');
  await poll(() => inView().at(-1)).toBe(15);
  await page.evaluate(() => [void store.send('#16 Go'), void store.send('Later'), step(new Error('Down.'))]);
  await page.locator('[part=error]', { hasText: 'Down.' }).getByRole('button', { name: 'Retry' }).waitFor();
  await page.locator('[part=waiting]', { hasText: 'Later' }).getByRole('button', { name: 'Cancel' }).waitFor();
});

it('a cost, a health score and a cut-off mark show with no more code to be had', async () => {
  await open(0);
  await page.route('**/dist/**', (route) => route.abort());
  await startReply('Half');
  await page.evaluate(() => {
    const usage = { type: 'usage', inputTokens: 10, outputTokens: 2, cost: 0.5 };
    [usage, { type: 'health', score: 86 }, { type: 'cut-off', reason: 'length' }, undefined].forEach(step);
  });
  await poll(() => store.$messages.get()[0].status).toBe('complete');
  await page.getByRole('button', { name: 'Model and tokens' }).click();
  for (const [part, hasText] of Object.entries({
    details: '$0.50',
    cost: '$0.50',
    health: '86',
    note: 'token limit',
  })) {
    await page.locator(`[part=${part}]`, { hasText }).waitFor();
  }
});

it('at 320 px the menu’s button stays beside the figures', async () => {
  await open(0, { viewport: { width: 320, height: 600 } });
  await startReply('Words');
  await page.evaluate(() => {
    const usage = { type: 'usage', inputTokens: 12_000, outputTokens: 345, cost: 0.0123 };
    [usage, { type: 'health', score: 86 }, undefined].forEach(step);
  });
  await page.locator('[part=health]').waitFor();
  const [more, cost] = await Promise.all(['more', 'cost'].map((part) => page.locator(`[part=${part}]`).boundingBox()));
  expect(more.y).toBeLessThan(cost.y + cost.height);
  expect(more.x).toBeGreaterThan(260);
});

it.each(['light', 'dark'])('axe finds nothing wrong in a busy panel, in %s', async (scheme) => {
  await open(4);
  await page.evaluate((scheme) => {
    document.documentElement.style.colorScheme = scheme;
    void store.send('One');
    void store.send('Two');
    [{ type: 'reasoning', text: 'Hm.' }, 'Half', { type: 'health', score: 50 }, new Error('Down.')].forEach(step);
    store.notify({ kind: 'fault', detail: 'Something failed.' });
  }, scheme);
  await page.getByRole('button', { name: 'More' }).click();
  await page.getByRole('menuitem', { name: 'Search' }).click();
  await page.locator('[part=search] input:focus').waitFor();
  await page.getByRole('button', { name: 'More' }).click();
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run(panel));
  expect(violations.map(({ id, nodes }) => [id, nodes.map((node) => node.html)])).toEqual([]);
});
