/* global store */
import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { reloadRun } from '../../scripts/reload-run.js';
import { fixture } from '../storage/support.js';
import { launchFullBrowser } from '../support/browser.js';
import { launchOnIntranet, loaded, onIntranet, openTab, rawDatabase, reload } from '../support/storage-site.js';
import { MODULE_SCRIPT, replies, roundtable, say, serveWidget } from '../support/widget-site.js';

const STRICT = { 'content-security-policy': "default-src 'self'; require-trusted-types-for 'script'" };

let browser, context, site, url, finishReply;

beforeAll(async () => (browser = await launchOnIntranet()));
afterAll(() => browser.close());
afterEach(async () => {
  await context?.close();
  site?.close();
});

/** A reply to "Slow" stays open until `finishReply()`, the first time. */
async function visit(body = roundtable('persist="chat"'), inBrowser = browser) {
  finishReply = undefined;
  async function* reply({ messages }) {
    yield 'The start';
    if (messages.at(-1).content.includes('Slow') && !finishReply)
      await new Promise((resolve) => (finishReply = resolve));
    yield ' and the end.';
  }
  site = await serveWidget(MODULE_SCRIPT + body, { reply, headers: STRICT });
  url = onIntranet(site.url);
  context = await inBrowser.newContext();
  return openTab(context, url);
}

const outline = (page) =>
  page.evaluate(() =>
    store()
      .$messages.get()
      .map(({ agentId, status, text }) => (agentId ? `${agentId} ${status}` : text)),
  );
const shows = (page, expected) => expect.poll(() => outline(page)).toEqual(expected);
const stored = async (page) => JSON.stringify(await page.evaluate(rawDatabase));
const saves = (page, text) => expect.poll(() => stored(page)).toContain(text);
const send = (page, text) => page.evaluate((text) => store().send(text), text);
const set = (page, attributes) =>
  page.evaluate(async (attributes) => {
    for (const entry of Object.entries(attributes)) document.querySelector('agent-roundtable').setAttribute(...entry);
    await store().ready;
  }, attributes);
const presences = (page) =>
  page.evaluate(async () => (await indexedDB.databases()).filter(({ name }) => name.includes('presence')).length);

async function choose(page, entry, confirmation) {
  await page.locator('conversation-panel [part=more]').click();
  await page.getByRole('menuitem', { name: entry }).click();
  if (confirmation) await page.getByRole('button', { name: confirmation }).click();
}

describe('a page with persist', () => {
  it('has its agents, mode, next speaker, round, messages, usage and draft back after a reload', async () => {
    const page = await visit();
    expect(await page.evaluate(() => [isSecureContext, 'locks' in navigator])).toEqual([false, false]);
    for (const text of ['One', 'Two', 'Three', 'Four']) await send(page, text);
    await page.evaluate(() => [
      store().addAgent({ name: 'Dove' }),
      store().muteAgent('cedar', true),
      store().setChatMode('manual'),
    ]);
    await page.locator('textarea').fill('Half a thought');
    await saves(page, 'Half a thought');
    const state = () =>
      page.evaluate(() =>
        JSON.stringify(
          ['$agents', '$mode', '$round', '$messages', '$usage', '$floor'].map((name) => store()[name].get()),
        ),
      );
    const before = await state();
    await reload(page);
    expect(await state()).toBe(before);
    expect(await page.locator('textarea').inputValue()).toBe('Half a thought');
    expect(await page.locator('[part=save]').textContent()).toBe('Saved');
  });

  it('keeps what was typed in the very moment before a reload', async () => {
    const page = await visit();
    await page.locator('textarea').fill('Half');
    await saves(page, 'Half');
    const reloaded = page.waitForEvent('load');
    await page.evaluate(() => {
      for (const text of ['Half a', 'Half a thought']) store().setDraft(text);
      location.reload();
    });
    await reloaded;
    await loaded(page);
    await expect.poll(() => page.locator('textarea').inputValue()).toBe('Half a thought');
  });

  it('sends a whisper that was drafted before a reload as a whisper', async () => {
    const page = await visit();
    await page.locator('[part=add]').click();
    await page.getByRole('menuitem', { name: 'Whisper' }).click();
    await page.locator('dialog [value=birch]').check();
    await page.locator('dialog .primary').click();
    await page.locator('textarea').fill('Between us');
    await saves(page, 'Between us');
    await reload(page);
    await page.getByText('Whispering to Birch').waitFor();
    await page.locator('textarea').press('Enter');
    await shows(page, ['Between us', 'birch complete']);
    expect(await page.evaluate(() => store().$messages.get()[0].audience)).toEqual(['birch']);
  });

  it('has the files that were attached but not sent back after a reload, as a whisper, and only until they are sent', async () => {
    const page = await visit();
    await page.evaluate(() => store().configure({ draftTo: ['birch'] }));
    await page.locator('[part=add]').click();
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.getByText('Attach files').click()]);
    await chooser.setFiles({ name: 'notes.txt', mimeType: 'text/plain', buffer: Buffer.from('Unsent words') });
    await saves(page, 'Unsent words');
    await reload(page);
    await page.getByRole('button', { name: 'Remove notes.txt' }).waitFor();
    await page.locator('[part=send]').click();
    await shows(page, ['', 'birch complete']);
    expect(JSON.stringify(site.requests)).toContain('Unsent words');
    expect(await page.evaluate(() => store().$messages.get()[0].audience)).toEqual(['birch']);
    await expect.poll(async () => JSON.stringify((await page.evaluate(rawDatabase)).drafts)).not.toContain('notes');
    await reload(page);
    await page.getByText('Whispering to Birch').waitFor();
    expect(await page.getByRole('button', { name: 'Remove notes.txt' }).count()).toBe(0);
  });

  it('opens the database of format 1 whole, drafts included, and goes on in format 2', async () => {
    const page = await visit();
    const sample = Object.entries(JSON.parse(fixture('format-1.database.json')));
    const entries = sample.flatMap(([table, rows]) => rows.map((row) => [table, ...row]));
    await page.evaluate(rawDatabase, entries);
    await reload(page);
    const thread = ['Look at this', 'atlas complete', 'Between us', 'birch complete', 'And now?', 'cedar complete'];
    await shows(page, thread);
    await page.getByRole('button', { name: 'dot.png' }).locator('canvas').waitFor();
    await page.getByText('Whispering to Cedar').waitFor();
    expect(await page.evaluate(() => [store().$notices.get(), store().$draft.get()])).toEqual([[], 'Half a thought']);
    await page.locator('textarea').press('Enter');
    await shows(page, [...thread, 'Half a thought', 'cedar complete']);
    const sent = JSON.stringify(site.requests);
    for (const words of ['Sent words', 'Unsent words', 'data:image/png', 'Reply 4.']) expect(sent).toContain(words);
    expect(sent).not.toContain('Between us');
    const file = JSON.parse(await page.evaluate(() => store().export('json')));
    expect([file.format, file.messages.length]).toEqual([2, 9]);
    expect(JSON.parse((await page.evaluate(rawDatabase)).heads[0][1]).format).toBe(2);
    await set(page, { conversation: 'files' });
    await page.getByRole('button', { name: 'Remove notes.txt' }).waitFor();
  });

  it('has a large picture in the thread or in the composer after a reload right behind Enter', async () => {
    const page = await visit();
    await page.evaluate(() => {
      const url = `data:image/png;base64,${'A'.repeat(8e6)}`;
      store().configure({ draftFiles: [{ type: 'file', name: 'big.png', mediaType: 'image/png', url }] });
    });
    await page.locator('textarea').fill('See this');
    await saves(page, 'big.png');
    const reloaded = page.waitForEvent('load');
    await page.evaluate(() => {
      void store().sendDraft();
      location.reload();
    });
    await reloaded;
    await loaded(page);
    const places = await page.evaluate(() => {
      const { $draft, $settings, $messages } = store();
      const sent = $messages.get().filter(({ role }) => role === 'user');
      const all = [...sent, { text: $draft.get(), parts: $settings.get().draftFiles }].filter(({ text }) => text);
      return all.map(({ text, parts }) => [text, parts[0].name]);
    });
    expect(places).toEqual([['See this', 'big.png']]);
  });

  it('takes the author’s edits to the markup and keeps the person’s changes', async () => {
    const page = await visit();
    await page.evaluate(() => [store().removeAgent('birch'), store().muteAgent('cedar', true)]);
    await send(page, 'One');
    await page.route(url, async (route) => {
      const body = (await (await fetch(site.url)).text()).replace(
        '"Cedar">',
        '"Cedar" model="large"></chat-agent><chat-agent name="Elm">',
      );
      await route.fulfill({ contentType: 'text/html', body });
    });
    await page.route('**/dist/*', (route) => route.fulfill({ path: `.${new URL(route.request().url()).pathname}` }));
    await reload(page);
    const agents = await page.evaluate(() =>
      store()
        .$agents.get()
        .map(({ id, model, muted }) => [id, model, muted]),
    );
    expect(agents).toEqual([
      ['atlas', undefined, false],
      ['cedar', 'large', true],
      ['elm', undefined, false],
    ]);
    await shows(page, ['One', 'atlas complete']);
  });

  it('shows the saved part of a reply as interrupted after a reload, with a working Retry', async () => {
    const page = await visit();
    await say(page, 'Slow');
    await saves(page, 'The start');
    await say(page, 'Meanwhile');
    await saves(page, '\\"text\\":\\"Meanwhile');
    await reload(page);
    await shows(page, ['Slow', 'atlas interrupted']);
    await page.locator('[part=body]', { hasText: 'The start' }).waitFor();
    await page.locator('[part=waiting]', { hasText: 'Meanwhile' }).waitFor();
    expect(site.requests).toHaveLength(1);
    await page.locator('[part=retry]').click();
    await replies(page, 1);
    expect((await outline(page)).slice(0, 2)).toEqual(['Slow', 'atlas complete']);
  });

  it('goes on when the disk is full, says so once, and saves again when there is room', async () => {
    const page = await visit();
    await send(page, 'One');
    const fillDisk = () => {
      const { put } = IDBObjectStore.prototype;
      window.isFull = true;
      IDBObjectStore.prototype.put = function (...args) {
        if (window.isFull) throw new DOMException('', 'QuotaExceededError');
        return put.apply(this, args);
      };
    };
    await page.evaluate(fillDisk);
    await send(page, 'Two');
    await shows(page, ['One', 'atlas complete', 'Two', 'birch complete']);
    expect(await page.locator('[part=notice] span').allTextContents()).toEqual([
      'History is not being saved. This browser’s storage is full. Saving resumes when there is room.',
    ]);
    expect(await page.locator('[part=save]').textContent()).toBe('Not saved');
    await shows(await openTab(context, url), ['One', 'atlas complete']);

    await page.evaluate(() => (window.isFull = false));
    await page.locator('[part=save]', { hasText: /^Saved/ }).waitFor();
    await reload(page);
    await shows(page, ['One', 'atlas complete', 'Two', 'birch complete']);
  });

  it('works unsaved where the browser has no IndexedDB to give', async () => {
    const page = await visit();
    await page.addInitScript(() =>
      Object.defineProperty(window, 'indexedDB', {
        get() {
          throw new DOMException('', 'SecurityError');
        },
      }),
    );
    await reload(page);
    await send(page, 'One');
    await shows(page, ['One', 'atlas complete']);
    expect(await page.locator('[part=notice] span').textContent()).toContain('does not let the page store');
  });

  it('starts with what is readable, says so and sets the rest aside, whatever the damage', async () => {
    const page = await visit();
    await set(page, { conversation: 'other' });
    await send(page, 'Unharmed');
    await reload(page);
    await send(page, 'One');
    const damages = ['{"mess', undefined, null, 'undefined', 'null', '{"messages":7}'];
    for (const damage of damages) {
      await page.evaluate(rawDatabase, [['heads', ['chat', 'default'], damage]]);
      await reload(page);
      await page.locator('[part=notice]', { hasText: 'could not all be restored' }).waitFor();
      await shows(page, ['One', 'atlas complete']);
    }
    expect((await page.evaluate(rawDatabase)).aside.map(([, { head }]) => head)).toEqual(damages);
    await send(page, 'Two');
    await reload(page);
    expect([(await outline(page)).length, await page.locator('[part=notice]').count()]).toEqual([4, 0]);
    await set(page, { conversation: 'other' });
    await shows(page, ['Unharmed', 'atlas complete']);
  });

  it('keeps a message while offline and sends it when the network is back', async () => {
    const page = await visit();
    await send(page, 'One');
    await context.setOffline(true);
    await say(page, 'Two');
    await page.locator('[part=waiting]', { hasText: 'Waiting for the network' }).waitFor();
    await context.setOffline(false);
    await shows(page, ['One', 'atlas complete', 'Two', 'birch complete']);
  });

  it('keeps a thread for each persist and conversation, and erases one key alone', async () => {
    const page = await visit();
    await send(page, 'Private');
    await page.evaluate(() => store().setDraft('Private draft'));
    const draftFiles = [{ type: 'file', name: 'a.txt', mediaType: 'text/plain', content: 'Private file' }];
    await page.evaluate((draftFiles) => store().configure({ draftFiles }), draftFiles);
    const other = await openTab(context, url);
    await set(page, { persist: '' });
    await send(page, 'By path');
    await set(page, { persist: ' chat ' });
    await shows(page, ['Private', 'atlas complete']);
    await say(other, 'Slow and Private');
    await saves(page, 'streaming');

    await page.evaluate(`import('/dist/agent-roundtable.js').then((code) => code.eraseConversations('chat'))`);
    for (const tab of [page, other]) await shows(tab, []);
    await other.evaluate(() => store().destroy());
    const keys = Object.values(await page.evaluate(rawDatabase)).flat();
    expect(new Set(keys.map(([[key]]) => key))).toEqual(new Set(['/']));
    expect(await page.locator('[part~=file]').count()).toBe(0);
    expect(await page.locator('textarea').inputValue()).toBe('');
  });

  it('leaves none of the messages behind when cleared, not in a damaged copy either, and keeps the draft', async () => {
    const page = await visit();
    await send(page, 'Secret');
    await page.evaluate(rawDatabase, [['heads', ['chat', 'default'], 'Secret damage']]);
    await reload(page);
    const draftFiles = [{ type: 'file', name: 'a.txt', mediaType: 'text/plain', content: 'Unsent file' }];
    await page.evaluate((draftFiles) => store().configure({ draftFiles }), draftFiles);
    await page.locator('textarea').fill('Unsent draft');
    await saves(page, 'Unsent draft');
    await choose(page, 'Clear conversation', 'Delete messages');
    await expect.poll(() => stored(page)).not.toContain('Secret');
    await reload(page);
    expect(await page.locator('textarea').inputValue()).toBe('Unsent draft');
    await page.getByRole('button', { name: 'Remove a.txt' }).waitFor();
  });

  it('exports and imports from the menu, also a file that was saved again as UTF-16', async () => {
    const page = await visit();
    await send(page, 'Plan: A/B?');
    const save = async (name) => {
      const [download] = await Promise.all([page.waitForEvent('download'), choose(page, name)]);
      return [download.suggestedFilename(), await readFile(await download.path(), 'utf8')];
    };
    const load = async (buffer) => {
      const [chooser] = await Promise.all([
        page.waitForEvent('filechooser'),
        choose(page, 'Import JSON', 'Choose a file'),
      ]);
      await chooser.setFiles({ name: 'a.json', mimeType: 'application/json', buffer });
    };
    expect(await save('Export as Markdown')).toEqual([
      'Plan-A-B.md',
      expect.stringContaining('> The start and the end.'),
    ]);
    const [, json] = await save('Export as JSON');
    await send(page, 'Two');
    await load(Buffer.from(json.replace('"role": "agent"', '"role": "bot"')));
    await page.locator('[part=notice]', { hasText: 'messages[1].role is wrong' }).waitFor();
    await load(Buffer.from(`\ufeff${json}`, 'utf16le'));
    await shows(page, ['Plan: A/B?', 'atlas complete']);
    await page.locator('[part=notice]').waitFor({ state: 'detached' });
  });
});

it('a page without persist writes nothing to the device and fetches no storage code', async () => {
  const page = await visit(roundtable());
  await send(page, 'One');
  expect(
    await page.evaluate(async () => [await indexedDB.databases(), localStorage.length, sessionStorage.length]),
  ).toEqual([[], 0, 0]);
  expect(Buffer.concat([...site.files.values()]).includes('BroadcastChannel')).toBe(false);
});

describe('two tabs on a plain http page', () => {
  async function slowReplyInTwoTabs(inBrowser) {
    const first = await visit(undefined, inBrowser);
    const second = await openTab(context, url);
    await say(first, 'Slow');
    await second.locator('[part=body]', { hasText: 'The start' }).waitFor();
    return [first, second];
  }

  it('show one conversation, and each turn is requested once', async () => {
    const first = await visit();
    const second = await openTab(context, url);
    await send(first, 'red');
    await send(second, 'blue');
    for (const page of [first, second]) {
      await shows(page, ['red', 'atlas complete', 'blue', 'birch complete']);
      await reload(page);
      await shows(page, ['red', 'atlas complete', 'blue', 'birch complete']);
    }
    expect(site.requests).toHaveLength(2);
    // Those of the two pages before the reloads are gone.
    await expect.poll(() => presences(first)).toBe(2);
  });

  it.each([
    ['closes', (page) => page.close()],
    ['crashes', async (page) => void (await context.newCDPSession(page)).send('Page.crash').catch(() => undefined)],
  ])('see the reply as interrupted when its tab %s, and go on', async (_, end) => {
    const [first, second] = await slowReplyInTwoTabs();
    await end(first);
    await shows(second, ['Slow', 'atlas interrupted']);
    await second.locator('[part=retry]').click();
    await shows(second, ['Slow', 'atlas complete']);
  });

  it('leave the turn of a blocked tab alone', async () => {
    const [first, second] = await slowReplyInTwoTabs();
    const debugging = await context.newCDPSession(first);
    await debugging.send('Debugger.enable');
    const blocked = first.evaluate('debugger');
    // Longer than a store waits for a sign of life where the storage cannot tell.
    await sleep(4000);
    expect(await outline(second)).toEqual(['Slow', 'atlas streaming']);
    await debugging.send('Debugger.disable');
    await blocked;
    finishReply();
    await shows(second, ['Slow', 'atlas complete']);
  });

  it('go on when one navigates away, and that one catches up when it comes back', async ({ onTestFinished }) => {
    const caching = await launchOnIntranet({ ignoreDefaultArgs: ['--disable-back-forward-cache'] }, launchFullBrowser);
    onTestFinished(() => caching.close());
    const [first, second] = await slowReplyInTwoTabs(caching);
    await first.goto('about:blank');
    await shows(second, ['Slow', 'atlas interrupted']);
    await second.evaluate(() => store().retry());
    await first.evaluate(() => void setTimeout(() => history.back()));
    await expect.poll(() => loaded(first).then(() => outline(first))).toEqual(['Slow', 'atlas complete']);
    await send(first, 'Back');
    await shows(second, ['Slow', 'atlas complete', 'Back', 'birch complete']);
  });

  it('lose, double and skip no turn over seeded reloads and closes', async () => {
    const { announced, faults } = await reloadRun(browser, 8, 7);
    expect(faults).toEqual({ lost: [], doubled: [], outOfTurn: [], cutShort: [], errors: [], notices: [] });
    expect(announced).toBeGreaterThan(0);
  });
});
