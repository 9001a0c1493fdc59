import { launchFullBrowser } from '../test/support/browser.js';
import { THREAD_PAGE } from '../test/support/thread-page.js';
import { traceTasks } from '../test/support/trace-tasks.js';
import { serveWidget } from '../test/support/widget-site.js';

const AGENTS = 10;
const LONG_TASK = 50;

/** Runs in the page. Shows `count` agents that all answer at once, each with 300 pieces, 10 ms apart. */
async function showAgents(count) {
  async function* respond({ agent }) {
    for (let piece = 0; piece < 300; piece++) {
      yield { type: 'text', text: piece % 25 ? `some **words** ${piece} ` : `\n\nA point by ${agent.name}: ` };
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
    yield { type: 'text', text: 'Finished.' };
  }
  const agents = Array.from({ length: count }, (_, index) => ({ name: `Agent ${index + 1}` }));
  const store = window.createConversationStore({ agents, mode: 'manual', adapter: { respond } });
  store.processAgentIntent({ toEnable: store.$agents.get().map(({ id }) => id), toDisable: [] });
  document.body.append(Object.assign(document.createElement('agent-roundtable'), { store }));
  window.store = store;
  await store.ready;
}

/** Runs in the page. Returns the most agents that spoke at once. */
async function ask() {
  let most = 0;
  const unlisten = window.store.$floor.listen(({ speakingIds }) => (most = Math.max(most, speakingIds.length)));
  await window.store.send('What do you think?');
  await new Promise((resolve) => setTimeout(resolve, 200));
  unlisten();
  return most;
}

async function measure(browser, site, count) {
  const page = await browser.newPage();
  await page.goto(site.url);
  await page.evaluate(showAgents, count);
  // The first answer loads and compiles code, which would be counted ten times over for the agent alone.
  await page.evaluate(ask);
  await page.evaluate(() => window.store.clear());
  const trace = await traceTasks(page, () => page.evaluate(ask));
  const shown = await page.locator('[part=body]', { hasText: 'Finished.' }).count();
  if (trace.result !== count || shown !== count) {
    throw new Error(`Of ${count} agents, ${trace.result} spoke at once and ${shown} are shown in full.`);
  }
  await page.close();
  return trace;
}

export default async function discussionBench() {
  const [browser, site] = await Promise.all([launchFullBrowser(), serveWidget(THREAD_PAGE)]);
  try {
    const one = await measure(browser, site, 1);
    const ten = await measure(browser, site, AGENTS);
    const name = 'Ten agents streaming at once';
    return [
      { name: 'One agent streaming: CPU', value: one.total, unit: 'ms' },
      { name: `${name}: CPU`, value: ten.total, unit: 'ms' },
      { name: `${name}: CPU against their sum`, value: ten.total / (AGENTS * one.total), unit: '×', limit: 1 },
      { name: `${name}: longest task`, value: ten.longest, unit: 'ms', limit: LONG_TASK },
    ];
  } finally {
    await browser.close();
    site.close();
  }
}
