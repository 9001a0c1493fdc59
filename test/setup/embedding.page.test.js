import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { launchBrowser } from '../support/browser.js';
import { AGENTS, htmlPage, MODULE_SCRIPT, replies, roundtable, say, serveWidget } from '../support/widget-site.js';

const CLASSIC_SCRIPT = '<script src="/dist/agent-roundtable.iife.js"></script>';
const bodies = (scope) => async () => (await scope.locator('[part~=body]').allInnerTexts()).map((text) => text.trim());

let browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

async function serve(body, options) {
  const site = await serveWidget(body, options);
  onTestFinished(site.close);
  return site;
}

/** Opens a page, and fails the test on any uncaught error in it. */
async function visit(url) {
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  onTestFinished(async () => {
    await page.close();
    expect(errors).toEqual([]);
  });
  await page.addInitScript(() => {
    window.violations = [];
    addEventListener('securitypolicyviolation', (event) => window.violations.push(event.violatedDirective));
  });
  await page.goto(url);
  return page;
}

async function open(body, options) {
  const site = await serve(body, options);
  return { ...site, page: await visit(site.url) };
}

/** A reply that says `One`, waits for `finish()`, and says ` two`. */
function heldReply() {
  let finish;
  const finished = new Promise((resolve) => (finish = resolve));
  async function* reply() {
    yield 'One';
    await finished;
    yield ' two';
  }
  return { reply, finish };
}

it.each([
  ['the module script', MODULE_SCRIPT],
  ['the classic script', CLASSIC_SCRIPT],
  ['the script loaded twice, first with a query', MODULE_SCRIPT.replace('.js', '.js?v=2') + MODULE_SCRIPT],
])('three agents take turns with %s', async (_, script) => {
  const { page, requests } = await open(script + roundtable());
  for (const turn of [1, 2, 3, 4]) {
    await say(page, `Question ${turn}`);
    await replies(page, turn);
  }
  const messages = await page.evaluate(() => document.querySelector('agent-roundtable').store.$messages.get());
  const turns = messages.filter(({ role }) => role === 'agent').map(({ name, round }) => `${name} ${round}`);
  expect(turns).toEqual(['Atlas 1', 'Birch 1', 'Cedar 1', 'Atlas 2']);
  expect(requests.map(({ body }) => body.model)).toEqual(['small', 'small', 'small', 'small']);

  await page.getByRole('button', { name: 'Options for Cedar' }).click();
  await page.getByRole('menuitem', { name: 'Mute' }).click();
  await page.getByRole('button', { name: 'Cedar muted' }).waitFor();
});

it('the classic script works from a file and in any encoding of the page, dialogs included', async () => {
  const folder = await mkdtemp(join(tmpdir(), 'roundtable-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const script = new URL('../../dist/agent-roundtable.iife.js', import.meta.url);
  const markup = `<script src="${script}"></script><agent-roundtable backend="demo">${AGENTS}</agent-roundtable>`;
  await writeFile(join(folder, 'page.html'), htmlPage(markup).replace('utf-8', 'shift_jis'));
  expect((await readFile(script, 'utf8')).match(/[\u0080-\uffff]/g)).toBeNull();

  const page = await visit(pathToFileURL(join(folder, 'page.html')).href);
  await say(page, 'Hello');
  await page.locator('[part~=body]').nth(1).getByText(/\w/).first().waitFor();
  await page.getByRole('button', { name: 'Add an agent' }).click();
  await page.getByRole('dialog').waitFor();
  expect(await page.evaluate(() => typeof window.AgentRoundtable.createConversationStore)).toBe('function');
});

it('with every agent muted, or none at all, the message is kept and the panel says so', async () => {
  const { page, requests } = await open(MODULE_SCRIPT + roundtable() + roundtable('', ''));
  const [muted, empty] = await page.locator('agent-roundtable').all();
  await muted.evaluate(({ store }) => store.$agents.get().forEach(({ id }) => store.muteAgent(id, true)));
  for (const widget of [muted, empty]) {
    await say(widget, 'hello');
    await expect.poll(bodies(widget)).toEqual(['hello']);
    await expect
      .poll(() =>
        widget
          .locator('conversation-panel')
          .getByText(/no agent|nobody/i)
          .count(),
      )
      .toBeGreaterThan(0);
    expect(await widget.evaluate(({ store }) => store.$floor.get().busy)).toBe(false);
  }
  expect(requests).toEqual([]);

  await muted.getByRole('button', { name: 'Options for Birch' }).click();
  await muted.getByRole('menuitem', { name: 'Unmute' }).click();
  await empty.getByRole('button', { name: 'Add an agent' }).click();
  await empty.getByLabel('Name').fill('Dune');
  await empty.getByLabel('Name').press('Enter');
  for (const widget of [muted, empty]) {
    await say(widget, 'again');
    await expect.poll(bodies(widget)).toEqual(['hello', 'again', 'Hello.']);
  }
});

it('two conversations that stream at once stay apart', async () => {
  const held = heldReply();
  async function* reply({ messages }) {
    yield messages.at(-1).content.includes('red') ? 'Red: ' : 'Blue: ';
    yield* held.reply();
  }
  const { page } = await open(MODULE_SCRIPT + roundtable() + roundtable('', '<chat-agent name="Dune"></chat-agent>'), {
    reply,
  });
  const [first, second] = await page.locator('agent-roundtable').all();
  await say(first, 'red');
  await say(second, 'blue');
  await first.getByRole('button', { name: 'Atlas speaking' }).waitFor();
  await second.getByRole('button', { name: 'Dune speaking' }).waitFor();
  held.finish();
  await expect.poll(bodies(first)).toEqual(['red', 'Red: One two']);
  await expect.poll(bodies(second)).toEqual(['blue', 'Blue: One two']);
});

it('a reply stays with its conversation when the element shows another', async () => {
  const { reply, finish } = heldReply();
  const { page } = await open(MODULE_SCRIPT + roundtable('conversation="first"'), { reply });
  const widget = page.locator('agent-roundtable');
  await say(page, 'Hi');
  await expect.poll(bodies(page)).toEqual(['Hi', 'One']);
  const first = await widget.evaluateHandle(({ store }) => store);

  await widget.evaluate((element) => element.setAttribute('conversation', 'second'));
  finish();
  await expect.poll(() => first.evaluate((store) => store.$floor.get().busy)).toBe(false);
  expect(await bodies(page)()).toEqual([]);

  await widget.evaluate((element) => element.setAttribute('conversation', 'first'));
  await expect.poll(bodies(page)).toEqual(['Hi', 'One two']);
  await page.getByRole('button', { name: 'Birch next' }).waitFor();
});

it('remounting and re-rendering with equal values disturbs nothing', async () => {
  const { reply, finish } = heldReply();
  const { page, requests } = await open(MODULE_SCRIPT + roundtable(), { reply });
  const widget = page.locator('agent-roundtable');
  await widget.evaluate((element) => {
    window.completed = 0;
    addEventListener('agent-update', ({ detail }) => (window.completed += detail.status === 'complete'));
    element.remove();
    document.body.append(element);
  });
  await say(page, 'Hi');
  await expect.poll(bodies(page)).toEqual(['Hi', 'One']);
  await page.locator('textarea').fill('a draft');
  await widget.evaluate(async (element) => {
    for (let render = 0; render < 10; render++) {
      element.replaceChildren(...[...element.children].map((child) => child.cloneNode()));
      Object.assign(element, { headers: { 'x-app': 'test' }, prices: { small: { input: 1, output: 2 } } });
      await new Promise(requestAnimationFrame);
    }
  });
  finish();
  await expect.poll(() => page.evaluate(() => window.completed)).toBe(1);
  await expect.poll(bodies(page)).toEqual(['Hi', 'One two']);
  expect(await page.locator('textarea').inputValue()).toBe('a draft');
  expect(await page.locator('[part~=agent][aria-pressed]').count()).toBe(3);
  expect(requests).toHaveLength(1);
});

it('every entry point imports without a DOM', async () => {
  expect(globalThis.document).toBeUndefined();
  const entries = Object.values(manifest.exports).flatMap((entry) => entry.default ?? []);
  for (const entry of entries) {
    expect(Object.keys(await import(new URL(`../../${entry}`, import.meta.url).href)), entry).not.toEqual([]);
  }
});

it('tags and properties that were there before the script work once it loads', async () => {
  const { page, requests } = await open(roundtable());
  await page.locator('agent-roundtable').evaluate((element) => {
    element.apiKey = 'early';
    element.firstElementChild.model = 'large';
  });
  await page.addScriptTag({ type: 'module', url: '/dist/agent-roundtable.js' });
  await say(page, 'Hi');
  await replies(page, 1);
  expect(requests[0]).toMatchObject({ headers: { authorization: 'Bearer early' }, body: { model: 'large' } });
});

it.each(['agent-roundtable', 'conversation-panel'])(
  'moving <%s> keeps the thread, the draft and the reply',
  async (tag) => {
    const { reply, finish } = heldReply();
    const layout = roundtable('', `${AGENTS}<agent-list></agent-list><conversation-panel></conversation-panel>`);
    const { page, requests } = await open(`${MODULE_SCRIPT}${layout}<aside></aside>`, { reply });
    const moved = await page.locator(tag).elementHandle();
    await say(page, 'Hi');
    await expect.poll(bodies(page)).toEqual(['Hi', 'One']);
    await page.locator('textarea').fill('a draft');

    await moved.evaluate((element) => document.querySelector('aside').append(element));
    finish();
    await replies(page, 1);
    await expect.poll(bodies(page)).toEqual(['Hi', 'One two']);
    await moved.evaluate(async (element) => {
      element.remove();
      await new Promise((resolve) => setTimeout(resolve, 1000));
      document.body.append(element);
    });
    expect(await page.locator('textarea').inputValue()).toBe('a draft');
    await page.locator('textarea').press('Enter');
    await expect.poll(bodies(page)).toEqual(['Hi', 'One two', 'a draft', 'One two']);
    expect(requests).toHaveLength(2);
  },
);

it.each([
  ['module', MODULE_SCRIPT],
  ['classic', CLASSIC_SCRIPT],
])('the %s script works under a strict content policy', async (_, script) => {
  const { page } = await open(script + roundtable('', '<chat-agent name="Atlas" color="rgb(1, 2, 3)"></chat-agent>'), {
    headers: { 'content-security-policy': "default-src 'self'; require-trusted-types-for 'script'" },
    reply: () => ['- one\n- two\n\n', '| a | b |\n|---|---|\n| 1 | 2 |\n\n', '```js\nlet x = 1;\n```\n'],
  });
  await say(page, 'Hi');
  await replies(page, 1);
  for (const tag of ['li', 'table', 'pre']) await page.locator(`[part~=body] ${tag}`).first().waitFor();
  await page.getByRole('button', { name: 'Options for Atlas' }).click();
  await page.getByRole('menuitem', { name: 'Edit' }).click();
  await page.getByRole('dialog').waitFor();

  const avatar = page.locator('agent-list [part=avatar]');
  expect(await avatar.evaluate((element) => getComputedStyle(element).backgroundColor)).toBe('rgb(1, 2, 3)');
  expect(await page.evaluate(() => window.violations)).toEqual([]);
});

it('styles stay on their own side', async () => {
  const { page } = await open(`<h2>Host</h2><button>Host</button><p class="dark">Host</p>${roundtable()}`);
  const stylesOf = (selector, names) =>
    page.locator(selector).evaluateAll((elements, names) => {
      const styles = elements.map((element) => getComputedStyle(element));
      return styles.map((style) => (names ?? [...style]).map((name) => style.getPropertyValue(name)));
    }, names);
  const host = () => stylesOf('body > :is(h2, button, .dark)');
  const inside = () =>
    stylesOf('[part~=agent], [part~=mode], [part~=body] p, textarea', [
      'color',
      'text-align',
      'line-height',
      'padding',
    ]);

  const hostBefore = await host();
  await page.addScriptTag({ type: 'module', url: '/dist/agent-roundtable.js' });
  await say(page, 'Hi');
  await replies(page, 1);
  await page.locator('[part~=body] p', { hasText: 'Hello.' }).waitFor();
  expect(await host()).toEqual(hostBefore);

  const insideBefore = await inside();
  await page.addStyleTag({
    content: 'button{all:unset} p{color:red!important} body{text-align:center;line-height:3;color:red}',
  });
  expect(await inside()).toEqual(insideBefore);
});

it('typing does not set off the shortcuts of the page', async () => {
  const { page } = await open(MODULE_SCRIPT + roundtable());
  await page.evaluate(() => {
    window.shortcuts = [];
    addEventListener('keydown', (event) => {
      if (!'/k '.includes(event.key) || event.target.matches('input, textarea')) return;
      event.preventDefault();
      window.shortcuts.push(event.key);
    });
  });
  await page.locator('textarea').pressSequentially('ok / keep going');
  expect(await page.locator('textarea:focus').inputValue()).toBe('ok / keep going');
  await page.getByRole('button', { name: 'Add an agent' }).press('Space');
  await page.getByLabel('Name').pressSequentially('k / k');
  expect(await page.getByLabel('Name').inputValue()).toBe('k / k');
  await page.keyboard.press('Escape');

  await page.evaluate(() => document.activeElement.blur());
  await page.keyboard.press('/');
  expect(await page.evaluate(() => window.shortcuts)).toEqual(['/']);
});

it('a key goes to the origin of the endpoint, and to no other', async () => {
  const other = await serve('');
  const elsewhere = `<chat-agent name="Birch" endpoint="${other.url}v1"></chat-agent>
    <chat-agent name="Cedar" backend="anthropic" model="other" endpoint="${other.url}v1"></chat-agent>`;
  const { page, requests } = await open(
    MODULE_SCRIPT + roundtable('mode="manual"', `<chat-agent name="Atlas"></chat-agent>${elsewhere}`),
  );
  await page.locator('agent-roundtable').evaluate((element) => {
    Object.assign(element, { apiKey: 'secret-key', headers: { 'x-token': 'secret-token' } });
    return element.store.send('Hi');
  });
  expect(requests[0].headers).toMatchObject({ authorization: 'Bearer secret-key', 'x-token': 'secret-token' });
  expect(other.requests).toHaveLength(2);
  expect(JSON.stringify(other.requests) + (await page.content())).not.toContain('secret');
});

it('a part that fails to load is reported, and the conversation goes on', async () => {
  const { page } = await open(MODULE_SCRIPT + roundtable());
  await page.route('**/*.controls.*', (route) => route.abort());
  await page.getByRole('button', { name: 'Add an agent' }).click();
  await page.getByText('did not load').first().waitFor();
  await say(page, 'Hi');
  await expect.poll(bodies(page)).toEqual(['Hi', 'Hello.']);
});

it('the page can style parts of all three elements', async () => {
  const parts = ['agent', 'mode', 'message', 'author', 'body', 'composer'];
  const rules = parts.map((part) => `agent-roundtable::part(${part}) { order: 7 }`).join('');
  const { page } = await open(`${MODULE_SCRIPT}<style>${rules}</style>${roundtable()}`);
  await say(page, 'Hi');
  await replies(page, 1);
  for (const part of parts) {
    const element = page.locator(`[part~=${part}]`).last();
    expect(await element.evaluate((element) => getComputedStyle(element).order), part).toBe('7');
  }
});
