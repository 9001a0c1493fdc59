// Every feature through the store, the elements and the server, on a short and on a very long thread.
/* global actions, widget */
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { connectConversation, createConversationStore } from '../dist/lib/entries/store.js';
import { serve } from '../dist/lib/server/index.js';
import { launchFullBrowser } from '../test/support/browser.js';
import { MODULE_SCRIPT, serveWidget } from '../test/support/widget-site.js';
import { quickAdapter, seed, timeActions } from './features/actions.js';

const LENGTHS = [300, 30_000];

const storeOf = (length) => createConversationStore({ ...seed(length), adapter: quickAdapter() });

async function throughStore(length) {
  const store = storeOf(length);
  await store.ready;
  return timeActions(store).finally(() => store.destroy());
}

/** With `persist`, in Arabic, behind a launcher. */
async function throughElements(length, json) {
  const browser = await launchFullBrowser();
  const site = await serveWidget(
    `${MODULE_SCRIPT}<agent-roundtable lang="ar" dir="rtl" persist launcher></agent-roundtable>`,
  );
  try {
    const page = await browser.newPage();
    await page.addInitScript(`window.actions = { quickAdapter: ${quickAdapter}, timeActions: ${timeActions} };
      window.widget = () => document.querySelector('agent-roundtable');`);
    await page.goto(site.url);
    await page.evaluate((json) => widget().store.import(json), json);
    await page.waitForFunction(() => widget().store.$save.get() === 'saved');

    const times = {};
    const time = async (name, act, selector) => {
      const start = performance.now();
      await act();
      await page.locator(selector).last().waitFor();
      times[name] = performance.now() - start;
    };
    const press = (selector) => page.locator(selector).last().dispatchEvent('click');
    await time('Loading the page', () => page.reload(), '[part=launcher]');
    await time('Opening the launcher', () => press('[part=launcher]'), `[part=body]:has-text("${length - 1}:")`);
    await time('A message’s menu', () => press('[part=actions]'), '[part=menu]');
    await page.keyboard.press('Escape');
    await time('Another language', () => page.evaluate(() => void (widget().lang = 'de')), '[aria-label=Aktionen]');
    await press('[part=more]');
    await page.getByRole('menuitem', { name: 'Suchen' }).click();
    const start = performance.now();
    await page.getByRole('searchbox').fill('sku_42');
    await page.waitForFunction(() => CSS.highlights.size > 0);
    times['Searching, to the first match'] = performance.now() - start;
    await page.locator('[part=search]').getByText('1 von').waitFor();
    times['Searching, to the count'] = performance.now() - start;
    await page.keyboard.press('Escape');

    const ofActions = await page.evaluate(() => {
      widget().adapter = actions.quickAdapter();
      return actions.timeActions(
        widget().store,
        () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))),
      );
    });
    return { ...ofActions, ...times };
  } finally {
    await browser.close();
    site.close();
  }
}

async function throughServer(length, json) {
  const dataDir = await mkdtemp(join(tmpdir(), 'roundtable-bench-'));
  const limits = { bodyBytes: 1e8, requestsPerMinute: 1e6, tokensPerDay: 1e12, serverTokensPerDay: 1e12 };
  const options = { agents: seed(0).agents, adapter: quickAdapter(), dataDir, limits, allowRewriting: true };
  const server = await serve(options, { port: 0 });
  const store = connectConversation({ endpoint: server.endpoint });
  try {
    await store.ready;
    await store.import(json);
    return await timeActions(store);
  } finally {
    await store.destroy();
    await server.close();
    await rm(dataDir, { recursive: true });
  }
}

export default async function () {
  const rows = [];
  for (const length of LENGTHS) {
    const json = await storeOf(length).export('json');
    for (const [through, measure] of Object.entries({
      store: throughStore,
      elements: throughElements,
      server: throughServer,
    })) {
      for (const [name, value] of Object.entries(await measure(length, json)))
        rows.push({ name: `${name}, ${through}, ${length.toLocaleString('en')} messages`, value, unit: 'ms' });
    }
  }
  return rows.sort((first, second) => first.name.localeCompare(second.name));
}
