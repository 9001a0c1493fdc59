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

/** Runs in the page. The median time from typing a word until the search is over and its result is painted. */
async function timeSearch({ word, before }) {
  const root = document.querySelector('conversation-list').shadowRoot;
  const field = root.querySelector('[part=search]');
  const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  async function type(text) {
    field.value = text;
    field.dispatchEvent(new Event('input'));
    do await painted();
    while (root.querySelector('[aria-busy=true]'));
  }
  const times = [];
  for (let round = 0; round < 7; round++) {
    await type('');
    await type(before);
    const start = performance.now();
    await type(word);
    times.push(performance.now() - start);
    if (!!root.querySelector('li') !== (word === 'walrus')) throw new Error(`The search for "${word}" is wrong.`);
  }
  return times.sort((a, b) => a - b)[3];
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
      for (const [word, where] of [['walrus', 'each'], ['narwhal', 'none']]) {
        const value = await page.evaluate(timeSearch, { word, before: '' });
        rows.push({ name: `Searching ${to} conversations for a word in ${where}`, value, unit: 'ms', limit: LIMIT_MS });
      }
      from = to;
    }
    const nextLetter = await page.evaluate(timeSearch, { word: 'walrus', before: 'walru' });
    return [...rows, { name: 'Each further letter, at 500', value: nextLetter, unit: 'ms', limit: LIMIT_MS }, { name: 'Ten times the conversations cost', value: rows[2].value / rows[0].value, unit: '×', limit: 12 }];
  } finally {
    await browser.close();
    site.close();
  }
}
