// Uses the package as others do: packed from the built dist/, or fetched from git, and installed outside the checkout.
import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { launchBrowser } from '../support/browser.js';
import { htmlPage, replies, say, stopNextReply } from '../support/widget-site.js';
import {
  copySources,
  install,
  newProject,
  newRepository,
  ROOT,
  run,
  serveFolder,
  startServer,
  visit,
} from './package/support.js';

const INSTALL_TIME = 400_000;
const BUILT_EXAMPLES = ['react', 'vue', 'svelte'];
const FOR_SERVERS_OR_FRAMEWORKS = /\b(react|vue|svelte|hono|express|pglite|libsql|pg|vite|typescript)\b/;

const readJson = async (...path) => JSON.parse(await readFile(join(...path), 'utf8'));
const textsOf = (page, part) => async () =>
  (await page.locator(`[part~=${part}]`).allInnerTexts()).map((text) => text.trim());

let browser, scratch, tarball, project;

beforeAll(async () => {
  scratch = await mkdtemp(join(tmpdir(), 'roundtable-package-'));
  await run(ROOT, 'npm', 'pack', '--ignore-scripts', '--pack-destination', scratch);
  tarball = join(scratch, `${manifest.name}-${manifest.version}.tgz`);
  project = await newProject(join(scratch, 'from-pack'));
  await install(project, tarball);
  browser = await launchBrowser();
}, INSTALL_TIME);

afterAll(async () => {
  await browser?.close();
  await rm(scratch, { recursive: true });
});

/** The demo backend speaks at a reader's pace, so the second reply is only begun. */
async function converse(page) {
  await say(page, 'Should we raise prices?');
  await replies(page, 1);
  await stopNextReply(page, 30);
  await page.getByRole('button', { name: 'Next turn' }).click();
  await page.getByRole('button', { name: 'Retry' }).waitFor();
  await expect
    .poll(async () => (await textsOf(page, 'body')()).map((text) => text.length > 20))
    .toEqual([true, true, true]);
  expect((await textsOf(page, 'author')()).slice(-2)).toEqual(['Ada', 'Brook']);
}

async function expectPlainPageWorks(folder) {
  const { packages } = await readJson(folder, 'package-lock.json');
  expect(Object.keys(packages)).toContain('node_modules/lit');
  expect(Object.keys(packages).filter((name) => FOR_SERVERS_OR_FRAMEWORKS.test(name))).toEqual([]);

  const body = `<script type="module" src="node_modules/agent-roundtable/dist/agent-roundtable.js"></script>
    <agent-roundtable backend="demo"><chat-agent name="Ada"></chat-agent><chat-agent name="Brook"></chat-agent></agent-roundtable>`;
  await writeFile(join(folder, 'index.html'), htmlPage(body));
  await converse(await visit(browser, await serveFolder(folder)));

  const inNode = `import { createConversationStore } from 'agent-roundtable';
    import { demoAdapter } from 'agent-roundtable/adapters';
    const store = createConversationStore({ agents: [{ name: 'Ada' }], adapter: demoAdapter({ delay: 0 }) });
    await store.send('Hello');
    console.log(store.$messages.get().at(-1).name, store.$messages.get().at(-1).status);`;
  expect(await run(folder, process.execPath, '--input-type=module', '--eval', inNode)).toBe('Ada complete\n');
}

describe('the package alone', () => {
  it('from npm pack, it runs a conversation and brings no server or framework', () => expectPlainPageWorks(project));

  it('from a git URL, it builds itself and does the same', { timeout: INSTALL_TIME }, async () => {
    const repository = await newRepository(join(scratch, 'repository'));
    const folder = await newProject(join(scratch, 'from-git'));
    await install(folder, `git+${pathToFileURL(repository)}`);
    await expectPlainPageWorks(folder);
  });

  it('publint finds nothing to say', async () => {
    expect(await run(ROOT, 'npx', '--no', '--', 'publint', '--strict', tarball)).toContain('All good');
  });

  it('attw finds the types of every entry point, for import in Node and in bundlers', async () => {
    expect(await run(ROOT, 'npx', '--no', '--', 'attw', '--profile', 'esm-only', tarball)).toContain(
      'agent-roundtable/react',
    );
  });

  it('its manifest describes each tag that it defines, with all of its attributes', async () => {
    const installed = join(project, 'node_modules', manifest.name);
    const { modules } = await readJson(installed, manifest.customElements);
    const described = modules.flatMap(({ declarations }) => declarations).filter(({ tagName }) => tagName);

    const listDefined = `import * as exported from 'agent-roundtable';
      const elements = Object.values(exported).filter((value) => value.observedAttributes);
      console.log(JSON.stringify(elements.map((each) => [customElements.getName(each), each.observedAttributes.sort()])));`;
    const defined = JSON.parse(await run(project, process.execPath, '--input-type=module', '--eval', listDefined));
    const attributes = described.map(({ tagName, attributes }) => [tagName, attributes.map(({ name }) => name).sort()]);
    expect(Object.fromEntries(attributes)).toEqual(Object.fromEntries(defined));
    const { events } = described.find(({ tagName }) => tagName === 'agent-roundtable');
    expect(events.map(({ name }) => name).sort()).toEqual([
      'agent-update',
      'decision',
      'launcher-toggle',
      'message-action',
      'rating',
    ]);
  });
});

describe('in frameworks', () => {
  // One install serves all the examples: each finds its packages in the folder above it.
  beforeAll(async () => {
    const wanted = {};
    for (const name of [...BUILT_EXAMPLES, 'review-board', 'server-rendered']) {
      await copySources(join(ROOT, 'examples', name), join(project, name));
      const { dependencies, devDependencies } = await readJson(project, name, 'package.json');
      Object.assign(wanted, dependencies, devDependencies);
    }
    const others = Object.entries(wanted).filter(([name]) => name !== manifest.name);
    await install(project, ...others.map((entry) => entry.join('@')));
    // The React example's build checks the types of all in this folder.
    await cp(new URL('package/types.tsx', import.meta.url), join(project, 'react/src/types.tsx'));
  }, INSTALL_TIME);

  it.each(BUILT_EXAMPLES)('the %s example builds, runs a conversation and follows its store', async (name) => {
    await run(join(project, name), 'npm', 'run', 'build');
    const page = await visit(browser, await serveFolder(join(project, name, 'dist')));
    await converse(page);
    await expect.poll(() => page.locator('#summary').innerText()).toBe('3 messages. Last to answer: ada.');
    await page.locator('.pin').last().click();
    await expect
      .poll(() => page.locator('.pin:enabled').allInnerTexts())
      .toEqual(['Pin to Pricing', 'Pinned to Pricing']);
    await page.getByRole('button', { name: 'Start again' }).click();
    await expect.poll(textsOf(page, 'body')).toEqual([]);
    await expect.poll(() => page.locator('.pin').count()).toBe(0);
    expect(await page.locator('#summary').innerText()).toMatch(/^0 messages/);
  });

  it('the review board builds, and its scripted reviewers reach a verdict', async () => {
    await run(join(project, 'review-board'), 'npm', 'run', 'build');
    const page = await visit(browser, await serveFolder(join(project, 'review-board/dist')));
    await page.getByRole('button', { name: 'Ask for a verdict' }).click();
    await page.getByRole('button', { name: 'Record in the proposal' }).waitFor();
  });

  it('the server-rendered example upgrades its tags, and keeps the thread over a reload', async () => {
    const topic = '"Fish" & <chips>';
    const origin = await startServer(join(project, 'server-rendered/server.js'));
    const page = await visit(browser, `${origin}/?${new URLSearchParams({ topic })}`);
    await converse(page);
    expect(await page.locator('agent-roundtable').getAttribute('instructions')).toBe(`The topic is: ${topic}`);
    await page.reload();
    await expect.poll(async () => (await textsOf(page, 'body')())[0]).toBe('Should we raise prices?');
  });

  describe('React in strict mode', () => {
    const folder = () => join(project, 'strict-mode');
    const open = async () => visit(browser, await serveFolder(join(folder(), 'dist')));

    beforeAll(async () => {
      await copySources(join(ROOT, 'test/live/package/strict-mode'), folder());
      await run(folder(), process.execPath, 'build.js');
    });

    it('re-rendering and hiding in mid-reply disturb nothing, and unmounting stops the reply', async () => {
      const page = await open();
      await page.evaluate('mount()');
      await expect.poll(() => page.evaluate('probe.effects')).toBe(2);
      await say(page, 'Hello');
      await expect.poll(textsOf(page, 'body')).toEqual(['Welcome', 'Hello', 'One']);
      await page.locator('textarea').fill('A draft');
      for (const mode of [...Array(10).fill('visible'), 'hidden', 'visible']) await page.evaluate(`render('${mode}')`);
      await page.evaluate('probe.finishReply()');

      await expect
        .poll(() => page.evaluate('probe.updates'))
        .toEqual(['ada thinking', 'ada streaming', 'ada complete']);
      await expect.poll(textsOf(page, 'body')).toEqual(['Welcome', 'Hello', 'One two']);
      expect(await page.locator('textarea').inputValue()).toBe('A draft');
      expect(await page.locator('main > div > output').innerText()).toBe('3');
      expect(await page.evaluate('[probe.stores, probe.signals.length]')).toEqual([1, 1]);

      await say(page, 'Again');
      await expect.poll(() => page.evaluate('probe.signals[1]?.aborted')).toBe(false);
      await page.evaluate("render('removed')");
      await expect.poll(() => page.evaluate('probe.signals[1].aborted')).toBe(true);
    });

    it("a server's HTML shows no fault while it waits, and then hydrates", async () => {
      const page = await open();
      await page.locator('textarea').waitFor();
      expect(await page.evaluate("document.querySelector('agent-roundtable').store.$notices.get()")).toEqual([]);
      await page.evaluate('hydrate()');
      await page.getByRole('button', { name: /^Ada/, pressed: true }).waitFor();
      await say(page, 'Hello');
      await expect.poll(textsOf(page, 'body')).toEqual(['Welcome', 'Hello', 'One']);
    });

    it("the entry keeps its 'use client', for frameworks with server components", async () => {
      const entry = join(project, 'node_modules', manifest.name, manifest.exports['./react'].default);
      expect(await readFile(entry, 'utf8')).toMatch(/^['"]use client['"]/);
    });
  });
});
