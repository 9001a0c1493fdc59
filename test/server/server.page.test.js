import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { connectConversation } from '../../src/entries/store.js';
import { launchBrowser } from '../support/browser.js';
import { CLI, projectWith, startCli } from '../support/cli.js';
import { replies, say, serveWidget } from '../support/widget-site.js';

const SCRIPT = `<script type="module">
  import * as roundtable from '/dist/agent-roundtable.js';
  window.roundtable = roundtable;
</script>`;
const LIST = '<conversation-list></conversation-list>';
let browser, site, project, server;

beforeAll(async () => {
  [browser, site] = await Promise.all([launchBrowser(), serveWidget(SCRIPT)]);
  const agents = [{ name: 'Ada' }, { name: 'Brook' }];
  project = projectWith({
    backend: 'openai',
    endpoint: `${site.url}v1`,
    apiKeyEnv: 'MODEL_KEY',
    agents,
    origins: [site.url, site.url.replace('127.0.0.1', 'localhost')],
  });
  server = await startCli(project, { env: { MODEL_KEY: 'sk-private' } });
});

afterAll(async () => {
  await Promise.all([browser?.close(), server?.kill()]);
  site.close();
  rmSync(project, { recursive: true });
});

async function visit(url) {
  const page = await browser.newPage();
  const errors = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', (error) => errors.push(error.message));
  onTestFinished(() => page.close());
  await page.goto(url);
  return Object.assign(page, { errors });
}

/** The markup that an author writes, on a page of another origin. */
async function embed(page, extra = '') {
  const markup = `<agent-roundtable backend="Server" endpoint="${server.endpoint}/" conversation="support" persist>
    <chat-agent name="Ignored"></chat-agent></agent-roundtable>${extra}`;
  await page.evaluate((markup) => (document.body.innerHTML = markup), markup);
  await page.getByRole('button', { name: /^Brook/ }).waitFor();
}

async function storedDraft() {
  const { connectConversation } = window.roundtable;
  const { endpoint } = document.querySelector('agent-roundtable');
  const store = connectConversation({ endpoint, id: 'support', persist: '' });
  await store.ready;
  const draft = store.$draft.get();
  await store.destroy();
  return draft;
}

async function countUnsent() {
  const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  if (!(await indexedDB.databases()).some(({ name }) => name === 'agent-roundtable')) return 0;
  const database = await done(indexedDB.open('agent-roundtable'));
  const keys = await done(database.transaction('drafts').objectStore('drafts').getAllKeys());
  database.close();
  return keys.filter((key) => key.length > 2).length;
}

const bodies = (page) => expect.poll(() => page.locator('[part~=body]').allInnerTexts());

describe('agent-roundtable serve', () => {
  it('serves a ready page whose conversation survives a reload, with the key on the server alone', async () => {
    const page = await visit(server.url);
    await say(page, 'Remember this');
    await replies(page, 1);
    await page.reload();
    await bodies(page).toEqual(['Remember this', 'Hello.']);
    expect(site.requests.at(-1).headers.authorization).toBe('Bearer sk-private');
    expect(existsSync(join(project, '.roundtable', 'roundtable.sqlite'))).toBe(true);
    expect(page.errors).toEqual([]);
  });

  it('keeps two visitors of one embedded page apart, and knows each again, draft included', async () => {
    const [first, second] = await Promise.all([visit(site.url), visit(site.url)]);
    await Promise.all([embed(first), embed(second)]);
    await Promise.all([say(first, 'From the first'), say(second, 'From the second')]);
    await replies(first, 1);
    await first.locator('textarea').fill('Half a thought');
    await expect.poll(() => first.evaluate(storedDraft)).toBe('Half a thought');
    await first.reload();
    await embed(first);
    await expect.poll(() => first.locator('textarea').inputValue()).toBe('Half a thought');
    await bodies(first).toEqual(['From the first', 'Hello.']);
    await bodies(second).toEqual(['From the second', 'Hello.']);
    // Their own messages are not shown as someone else's.
    await first.evaluate(() => (document.documentElement.lang = 'de'));
    await first.getByRole('article', { name: 'Du', exact: true }).waitFor();
    expect(await first.getByRole('button', { name: /^Ignored/ }).count()).toBe(0);
  });

  it('names the others in a shared conversation, and not the person who is reading', async () => {
    const [ann, bo] = await Promise.all([visit(site.url), visit(site.url)]);
    const markup = `<agent-roundtable backend="server" endpoint="${server.endpoint}" conversation="${crypto.randomUUID()}"`;
    const enter = async (page, name, count) => {
      await page.evaluate((html) => (document.body.innerHTML = html), `${markup} user-name="${name}">`);
      await say(page, 'Hi');
      await replies(page, count);
    };
    const named = (page) => page.locator('[part~=user-message] header:not(.visually-hidden) [part=author]');
    await enter(ann, 'Ann', 1);
    await enter(bo, 'Bo', 2);
    await replies(ann, 2);
    expect(await named(ann).allInnerTexts()).toEqual(['Bo']);
    expect(await named(bo).allInnerTexts()).toEqual(['Ann']);
  });

  it('asks nobody to add an agent while the server is out of reach, and shows its agents once it is back', async () => {
    const page = await visit(site.url);
    await page.route(`${server.endpoint}/*`, (route) => route.abort());
    const embedded = embed(page);
    await page.getByText('cannot be reached').waitFor();
    expect(await page.getByText('Add an agent first').count()).toBe(0);
    await page.unrouteAll();
    await embedded;
  });

  it('does not say Saved when the endpoint is wrong', async () => {
    const page = await visit(site.url);
    await page.route('**/elsewhere/*', (route) => route.fulfill({ status: 404 }));
    await page.evaluate(() => (document.body.innerHTML = '<agent-roundtable backend="server" endpoint="/elsewhere">'));
    await page.getByText('The chat is not available right now.').waitFor();
    expect((await page.consoleMessages()).map((message) => message.text()).join()).toContain('The server answered 404');
    await page.locator('agent-roundtable').evaluate(({ store }) => store.ready);
    expect(await page.locator('[part=save]').textContent()).toBe('');
  });

  it('sends an old unsent message, but no old Clear', async () => {
    const page = await visit(site.url);
    await embed(page);
    await say(page, 'Kept');
    await bodies(page).toEqual(['Kept', 'Hello.']);
    await expect.poll(() => page.evaluate(countUnsent)).toBe(0);
    await page.route(`${server.endpoint}/changes*`, (route) => route.abort());
    await page.evaluate(() => document.querySelector('agent-roundtable').store.clear());
    await say(page, 'Late');
    await expect.poll(() => page.evaluate(countUnsent)).toBe(2);

    await page.goto(site.url);
    await page.unrouteAll();
    await page.clock.setSystemTime(Date.now() + 3_600_000);
    await embed(page);
    await bodies(page).toEqual(['Kept', 'Hello.', 'Late', 'Hello.']);
    await page.getByText('The conversation moved on').waitFor();
  });

  it('sends what was written offline after a reload: once, in order, and only as the person who wrote it', async () => {
    const context = await browser.newContext();
    onTestFinished(() => context.close());
    let isDown = false;
    await context.route(`${server.endpoint}/changes*`, (route) => (isDown ? route.abort() : route.continue()));
    const open = async (page) => {
      await page.goto(site.url);
      await embed(page);
      return page;
    };
    const unsent = (page) => expect.poll(() => page.evaluate(countUnsent));
    const page = await open(await context.newPage());
    isDown = true;
    await say(page, 'One');
    await page.evaluate(() => document.querySelector('agent-roundtable').store.rename('Offline'));
    await unsent(page).toBe(2);
    await open(page);
    await say(page, 'Two');
    await unsent(page).toBe(3);

    const cookies = await context.cookies();
    await page.goto(site.url);
    const notes = await page.evaluate(() => ({ ...localStorage }));
    await page.evaluate(() => localStorage.clear());
    await context.clearCookies();
    isDown = false;
    await open(page);
    await say(page, 'Someone else');
    await bodies(page).toEqual(['Someone else', 'Hello.']);
    await unsent(page).toBe(3);

    await context.addCookies(cookies);
    await page.evaluate((notes) => void Object.assign(localStorage, notes), notes);
    const tabs = await Promise.all([page, await context.newPage()].map(open));
    for (const tab of tabs) await bodies(tab).toEqual(['One', 'Hello.', 'Two', 'Hello.']);
    expect(await page.evaluate(() => document.querySelector('agent-roundtable').store.$title.get())).toBe('Offline');
    await unsent(page).toBe(0);
  });

  it('puts back into the composer what was written before the server had said who is here', async () => {
    const page = await visit(site.url);
    await page.route(`${server.endpoint}/*`, (route) => route.abort());
    await page.evaluate(
      (endpoint) => void window.roundtable.connectConversation({ endpoint, id: 'support', persist: '' }).send('Whose?'),
      server.endpoint,
    );
    await expect.poll(() => page.evaluate(countUnsent)).toBe(1);
    await page.reload();
    await page.unrouteAll();
    await embed(page);
    await expect.poll(() => page.locator('textarea').inputValue()).toBe('Whose?');
    await bodies(page).toEqual([]);
  });

  it('goes on working after more conversations than the browser has connections', async () => {
    const page = await visit(site.url);
    await embed(page);
    for (const id of [1, 2, 3, 4, 5, 6, 7, 8, 1]) {
      await page.evaluate((id) => {
        const table = document.querySelector('agent-roundtable');
        table.conversation = `topic-${id}`;
        return table.store.send(`Topic ${id}`);
      }, id);
    }
    await bodies(page).toEqual(['Topic 1', 'Hello.', 'Topic 1', 'Hello.']);
  });

  it('lets each of eight widgets on one page send, and hear of what is said elsewhere', async () => {
    const page = await visit(site.url);
    const ids = Array.from({ length: 8 }, () => crypto.randomUUID());
    const widget = (id) => `<agent-roundtable backend="server" endpoint="${server.endpoint}" conversation="${id}">`;
    await page.evaluate((html) => (document.body.innerHTML = html), ids.map(widget).join('</agent-roundtable>'));
    await page.evaluate(() => Promise.all([...document.body.children].map(({ store }) => store.send('Hi'))));
    const elsewhere = connectConversation({ endpoint: server.endpoint, id: ids.at(-1) });
    onTestFinished(() => elsewhere.destroy());
    await elsewhere.send('From elsewhere');
    await bodies(page).toEqual([...ids.flatMap(() => ['Hi', 'Hello.']), 'From elsewhere', 'Hello.']);
    expect(await page.locator('[part~=notice]').count()).toBe(0);
  });

  it('knows a visitor on another site again, until their conversations are erased', async () => {
    const page = await visit(site.url.replace('127.0.0.1', 'localhost'));
    await embed(page);
    await say(page, 'Mine');
    await replies(page, 1);
    await page.reload();
    await embed(page);
    await bodies(page).toEqual(['Mine', 'Hello.']);
    await page.evaluate(() => window.roundtable.eraseConversations(''));
    await bodies(page).toEqual([]);
    await page.reload();
    await embed(page);
    await bodies(page).toEqual([]);
  });

  it("lists, searches, renames, deletes and brings back a visitor's conversations", async () => {
    const page = await visit(site.url);
    const titles = () => expect.poll(() => page.locator('conversation-list .title').allInnerTexts());
    const choose = async (title, action) => {
      await page.getByRole('button', { name: `More for ${title}` }).click();
      await page.getByRole('menuitem', { name: action }).click();
    };
    await embed(page, LIST);
    await say(page, 'Pricing');
    await replies(page, 1);
    await page.getByRole('button', { name: 'New conversation' }).click();
    await say(page, 'Hiring');
    await replies(page, 1);
    await titles().toEqual(['Hiring', 'Pricing']);

    await choose('Pricing', 'Rename');
    await page.getByLabel('Title').fill('Plans');
    await page.keyboard.press('Enter');
    await titles().toEqual(['Hiring', 'Plans']);
    await choose('Plans', 'Delete');
    await titles().toEqual(['Hiring']);
    await page.getByRole('button', { name: 'Undo' }).click();
    await titles().toEqual(['Hiring', 'Plans']);
    await page.getByLabel('Search conversations').fill('pricing');
    await titles().toEqual(['Plans']);
  });

  it('ends with a line that names the field, when the config is wrong', () => {
    const cwd = projectWith({ backend: 'demo', agents: [{ nmae: 'Ada' }] });
    const { status, stderr } = spawnSync(process.execPath, [CLI, 'serve'], { cwd, encoding: 'utf8' });
    rmSync(cwd, { recursive: true });
    expect([status, stderr]).toEqual([
      1,
      expect.stringMatching(/^The roundtable config is wrong: "agents\[0\]\.n\w+" .*\n$/),
    ]);
  });

  /** A project with the built package in `lib`, and none of its optional peers. */
  function projectWithoutPeers() {
    const cwd = projectWith({ backend: 'demo', agents: [{ name: 'Ada' }] });
    onTestFinished(() => rmSync(cwd, { recursive: true }));
    const install = (name) => {
      mkdirSync(dirname(join(cwd, 'node_modules', name)), { recursive: true });
      symlinkSync(join(process.cwd(), 'node_modules', name), join(cwd, 'node_modules', name));
    };
    cpSync('dist/lib', join(cwd, 'lib'), { recursive: true });
    cpSync('package.json', join(cwd, 'package.json'));
    Object.keys(JSON.parse(readFileSync('package.json', 'utf8')).dependencies).forEach(install);
    return { cwd, install };
  }

  it('gives the install command when an optional peer is missing', () => {
    const { cwd, install } = projectWithoutPeers();
    const complaint = (DATABASE_URL = '') =>
      spawnSync(process.execPath, ['lib/server/cli.js', 'serve'], { cwd, env: { DATABASE_URL }, encoding: 'utf8' })
        .stderr;

    expect(complaint()).toContain('npm install hono @hono/node-server libsql');
    ['hono', '@hono/node-server'].forEach(install);
    expect(complaint()).toContain('libsql');
    expect(complaint(`postgres://127.0.0.1:${server.port}/none`)).toContain('npm install pg');
  });

  it('can be bundled without the peers that it does not use, and then opens its embedded database', async () => {
    const { cwd, install } = projectWithoutPeers();
    ['hono', '@hono/node-server', 'libsql'].forEach(install);
    const contents = `import { createRoundtableServer } from './lib/server/index.js';
      const server = createRoundtableServer({ backend: 'demo', agents: [{ name: 'Ada' }], dataDir: 'data' });
      console.log((await server.fetch(new Request('http://localhost/health'))).status);
      await server.close();`;
    const outfile = join(cwd, 'bundle.js');
    await build({
      stdin: { contents, resolveDir: cwd },
      bundle: true,
      platform: 'node',
      format: 'esm',
      outfile,
      logLevel: 'error',
    });
    rmSync(join(cwd, 'lib'), { recursive: true });

    const { stdout, stderr } = spawnSync(process.execPath, [outfile], { cwd, env: {}, encoding: 'utf8' });
    expect([stdout, stderr]).toEqual(['200\n', '']);
  });
});
