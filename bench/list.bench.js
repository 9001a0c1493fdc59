import { launchFullBrowser } from '../test/support/browser.js';
import { MODULE_SCRIPT, roundtable, serveWidget } from '../test/support/widget-site.js';

const MESSAGES = 20;
const LIMIT_MS = 300;

/** Runs in the page. Stores conversations until there are `to`. Only their first reply has the word "walrus". */
async function storeConversations({ from, to, length }) {
  const { createConversationStore } = await import('/dist/agent-roundtable.js');
  const filler = 'The **plan** holds if prices stay level, and `costs` fall by a tenth. '.repeat(6);
  const messages = Array.from({ length }, (_, at) => ({
    role: at % 2 ? 'agent' : 'user',
    text: at === 1 ? `${filler}A walrus.` : `Point ${at}. ${filler}`,
  }));
  const file = await createConversationStore({ agents: [{ name: 'Ada' }], messages }).export('json');
  const widget = document.querySelector('agent-roundtable');
  for (let index = from; index < to; index++) {
    widget.conversation = `chat-${index}`;
    const { store } = widget;
    await store.import(file);
    await new Promise((resolve) => store.$save.subscribe((state) => state === 'saved' && resolve()));
  }
}

/** Runs in the page. Types into the search field, and resolves to the milliseconds until the result is painted. */
async function type(text) {
  const root = document.querySelector('conversation-list').shadowRoot;
  const field = root.querySelector('[part=search]');
  const start = performance.now();
  field.value = text;
  field.dispatchEvent(new Event('input'));
  do await new Promise((resolve) => setTimeout(resolve, 5));
  while (root.querySelector('[aria-busy=true]'));
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  if (!root.querySelector('li') !== (text === 'narwhal')) throw new Error(`The search for "${text}" is wrong.`);
  return performance.now() - start;
}

/** The medians of the time by the clock, and of the CPU time of the page's main thread. */
async function timeSearch(page, word, before = '') {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable');
  const cpuNow = async () =>
    (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ThreadTime').value * 1000;
  const [times, cpus] = [[], []];
  for (let round = 0; round < 5; round++) {
    for (const text of ['', before]) await page.evaluate(type, text);
    const start = await cpuNow();
    times.push(await page.evaluate(type, word));
    cpus.push((await cpuNow()) - start);
  }
  const median = (values) => values.sort((a, b) => a - b)[2];
  return { time: median(times), cpu: median(cpus) };
}

export default async function list() {
  const markup = `${MODULE_SCRIPT}<conversation-list></conversation-list>${roundtable('persist="bench"')}`;
  const [browser, site] = await Promise.all([launchFullBrowser(), serveWidget(markup)]);
  try {
    const page = await browser.newPage();
    const rows = [];
    let from = 0;
    for (const to of [50, 500]) {
      await page.goto(site.url);
      await page.evaluate(() => document.querySelector('conversation-list').remove());
      await page.evaluate(storeConversations, { from, to, length: MESSAGES });
      await page.reload();
      await page.locator('conversation-list li').nth(49).waitFor();
      for (const [word, where] of [
        ['walrus', 'each'],
        ['narwhal', 'none'],
      ]) {
        const { time, cpu } = await timeSearch(page, word);
        const name = `Searching ${to} conversations for a word in ${where}`;
        rows.push({ name, value: time, unit: 'ms', limit: LIMIT_MS }, { name: `${name}: CPU`, value: cpu, unit: 'ms' });
      }
      from = to;
    }
    const { time: nextLetter } = await timeSearch(page, 'walrus', 'walru');
    return [
      ...rows,
      { name: 'Each further letter, at 500', value: nextLetter, unit: 'ms', limit: LIMIT_MS },
      { name: 'Ten times the conversations cost, in CPU', value: rows[5].value / rows[1].value, unit: '×', limit: 12 },
    ];
  } finally {
    await browser.close();
    site.close();
  }
}
