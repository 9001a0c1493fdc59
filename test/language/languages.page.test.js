import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { launchBrowser } from '../support/browser.js';
import { AGENTS, MODULE_SCRIPT, replies, roundtable, say, serveWidget } from '../support/widget-site.js';

let browser, site, page;
beforeAll(async () => (browser = await launchBrowser()));
afterAll(() => browser.close());
afterEach(async () => {
  await page.close();
  site.close();
});

async function open(body, { reply, before } = {}) {
  site = await serveWidget(MODULE_SCRIPT + body, { reply });
  page = await browser.newPage({ locale: 'en-US' });
  await before?.();
  await page.goto(site.url);
  await page.locator('[part~=send]').first().waitFor();
}

const sendLabels = () => page.locator('[part~=send]').allInnerTexts();
const fetched = () => [...site.files.keys()].flatMap((file) => /\.(de|ja|ar)\./.exec(file)?.[1] ?? []);
const configure = (properties) =>
  page.locator('agent-roundtable').evaluate((element, values) => void Object.assign(element, values), properties);

/** Every word in Latin letters that the widget shows or gives to a screen reader. */
function latinWords() {
  const texts = [];
  const visit = (node) => {
    if (node.nodeType === Node.TEXT_NODE) texts.push(node.data);
    for (const name of ['aria-label', 'title', 'placeholder']) texts.push(node.getAttribute?.(name));
    for (const child of [...node.childNodes, ...(node.shadowRoot?.childNodes ?? [])]) visit(child);
  };
  visit(document.body);
  return texts.join(' ').match(/[a-z]{2,}/gi) ?? [];
}

it('each widget speaks its own lang, and only those languages are fetched', async () => {
  await open(`${roundtable()}<div lang="de-AT">${roundtable()}</div>${roundtable('lang="ja"')}`);
  await expect.poll(sendLabels).toEqual(['Send', 'Senden', '送信']);
  expect(fetched().sort()).toEqual(['de', 'ja']);
});

it('English is never shown while a language loads', async () => {
  let shown;
  const lookThenAnswer = async (route) => {
    shown = await page.evaluate(latinWords);
    await route.continue();
  };
  await open(roundtable('lang="de"'), { before: () => page.route('**/*.de.*', lookThenAnswer) });
  expect(shown).toEqual([]);
  expect(await sendLabels()).toEqual(['Senden']);
});

it('the widget works in English while its language cannot be loaded, and changes when it can', async () => {
  await open(roundtable('lang="de"'), { before: () => page.route('**/*.de.*', (route) => route.abort()) });
  await say(page, 'Hallo');
  await replies(page, 1);
  await expect.poll(sendLabels).toEqual(['Next turn']);
  await page.unroute('**/*.de.*');
  await expect.poll(sendLabels).toEqual(['Weiter']);
});

it('a change of lang reaches the whole thread, and keeps the draft and a reply in progress', async () => {
  let finish;
  const reply = async function* () {
    yield '```\nx\n```\n\nHalf';
    await new Promise((resolve) => (finish = resolve));
    yield ' and whole.';
  };
  await open(roundtable(), { reply });
  await say(page, 'Hello');
  await page.getByText('Half').waitFor();
  await page.locator('textarea').fill('Draft');
  await page.evaluate(() => (document.documentElement.lang = 'de'));
  await page.getByRole('button', { name: 'Kopieren' }).waitFor();
  finish();
  await page.locator('[part=body]', { hasText: 'Half and whole.' }).waitFor();
  expect(await page.getByRole('textbox', { name: 'Nachricht' }).inputValue()).toBe('Draft');
});

it('lang is followed through the shadow root of a host’s component', async () => {
  await open(`<div lang="ja"><template shadowrootmode="open"><p></p><div>${roundtable()}</div></template></div>`);
  expect(await sendLabels()).toEqual(['送信']);
  await configure({ lang: 'de' });
  await expect.poll(sendLabels).toEqual(['Senden']);
});

it('strings replace texts as text, and equal ones do not redraw the thread', async () => {
  await open(roundtable());
  const strings = { Send: '<b>Go</b>', 'Round robin': 'In turn' };
  await configure({ strings });
  await expect.poll(sendLabels).toEqual(['<b>Go</b>']);
  await expect.poll(() => page.locator('[part=mode]').innerText()).toBe('In turn');
  await say(page, 'Hello');
  const message = await page.locator('[part~=user-message]').elementHandle();
  await configure({ strings });
  await replies(page, 1);
  expect(await message.evaluate((element) => element.isConnected)).toBe(true);
  await configure({ strings: undefined });
  await expect.poll(sendLabels).toEqual(['Next turn']);
});

it('money and counts are written as the language writes them', async () => {
  await open(roundtable('lang="de"'));
  await page.evaluate(() => {
    document.querySelector('agent-roundtable').adapter = {
      async *respond() {
        yield* [
          { type: 'text', text: 'Ja.' },
          { type: 'usage', inputTokens: 1200, outputTokens: 34, cost: 1.5 },
        ];
      },
    };
  });
  await say(page, 'Hallo');
  await expect.poll(() => page.locator('[part=cost]').innerText()).toBe('1,50\u00a0$');
  await page.getByRole('button', { name: 'Modell und Tokens' }).click();
  expect(await page.locator('[part=details]').innerText()).toContain('1.234 Tokens');
});

it('no English is left in Japanese, in any menu, dialog or error', async () => {
  const agents = AGENTS.replace('Atlas', '葵').replace('Birch', '蓮').replace('Cedar', '凛');
  const list = '<conversation-list lang="ja"></conversation-list>';
  await open(roundtable('lang="ja" persist', agents) + list, { reply: () => ['- [x] 済\n\n```\n一\n```'] });
  await say(page, 'こんにちは');
  await replies(page, 1);
  await page.route('**/v1/**', (route) => route.fulfill({ status: 401 }));
  await say(page, 'もう一度');
  await page.locator('[part=error]').waitFor();

  const words = new Set();
  const collect = async () => (await page.evaluate(latinWords)).forEach((word) => words.add(word));
  const dialogsByButton = {
    mode: [],
    'agent-options': ['編集…', '削除…'],
    actions: ['編集…', '削除…'],
    add: ['ささやく…'],
    'run-menu': ['上限を決めて実行…', 'まとめる…'],
    more: ['費用と健全度'],
  };
  for (const [part, entries] of Object.entries(dialogsByButton)) {
    for (const entry of [undefined, ...entries]) {
      await page.locator(`agent-roundtable [part=${part}]`).first().click();
      await page.locator('[part=menu]').waitFor();
      if (entry) await page.locator('[part=menu] button', { hasText: entry }).click();
      const opened = page.locator(entry ? 'dialog' : '[part=menu]');
      await opened.waitFor();
      await collect();
      await page.keyboard.press('Escape');
      await opened.waitFor({ state: 'detached' });
    }
  }
  expect([...words].sort()).toEqual(['API', 'JSON', 'MB', 'Markdown', 'small']);
});

it('a right-to-left page mirrors the layout, and each paragraph keeps its own direction', async () => {
  const reply = () => ['مرحبا بكم.\n\nHello there.\n\n- أولا\n- Second\n\n```\nf(x);\n```'];
  await open(`<div lang="ar" dir="rtl">${roundtable()}</div>`, { reply });
  await say(page, 'Hello!');
  await replies(page, 1);
  await page.locator('[part=body] pre').waitFor();
  const left = async (selector) => (await page.locator(selector).first().boundingBox()).x;
  expect(await left('[part~=send]')).toBeLessThan(await left('[part=add]'));
  expect(await left('[part=mode]')).toBeLessThan(await left('[part=chip]'));
  expect(await left('[part~=agent-message] [part=body]')).toBeLessThan(await left('[part~=agent-message] .avatar'));
  expect(await page.locator('textarea').evaluate((field) => getComputedStyle(field).direction)).toBe('rtl');
  const directions = await page
    .locator('[part~=user-message] [part=body], [part=body] :is(p, ul, pre)')
    .evaluateAll((blocks) => blocks.map((block) => getComputedStyle(block).direction));
  expect(directions).toEqual(['ltr', 'rtl', 'ltr', 'rtl', 'ltr']);
  const gapToBullet = (item) => {
    const words = new Range();
    words.selectNodeContents(item);
    return item.getBoundingClientRect().right - words.getBoundingClientRect().right;
  };
  expect(await page.locator('[part=body] li').last().evaluate(gapToBullet)).toBeLessThan(1);
  await page.locator('[part=message-tool][aria-expanded]').click();
  expect(await page.locator('[part=details]').last().textContent()).toMatch(/^\u2068+small\u2069+$/);
});
