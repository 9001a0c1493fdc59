/* global store */
import { launchFullBrowser } from '../test/support/browser.js';
import { openTab } from '../test/support/storage-site.js';
import { AGENTS, MODULE_SCRIPT, serveWidget } from '../test/support/widget-site.js';

const LENGTHS = [100, 10_000];
const SAMPLES = 9;

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The median of each measure. They take turns, so that a busy moment of the machine falls on all alike. */
async function compare(measures, samples = SAMPLES) {
  const results = measures.map(() => []);
  for (let sample = 0; sample < samples; sample++) {
    for (const [index, measure] of measures.entries()) results[index].push(await measure());
  }
  return results.map(median);
}

/** Runs in the page. */
async function fill(length) {
  const { createConversationStore } = await import('/dist/agent-roundtable.js');
  const messages = Array.from({ length }, (_, index) => ({
    ...(index % 2 ? { role: 'agent', agentId: 'atlas' } : { role: 'user' }),
    text: `${'Some **words** of a message. '.repeat(1 + (index % 13))}${index === length - 1 ? 'The last.' : ''}`,
  }));
  await store().import(await createConversationStore({ agents: store().$agents.get(), messages }).export('json'));
  if (store().$save.get() !== 'saved') throw new Error('The conversation was not saved.');
}

/** Runs in the page from its start. Notes the time of the first frame that has the last message. */
function watchForLastScreen() {
  window.shownAt = (async () => {
    const panel = () => document.querySelector('agent-roundtable')?.shadowRoot?.querySelector('conversation-panel');
    while (!panel()?.shadowRoot?.textContent.includes('The last.')) await new Promise(requestAnimationFrame);
    return performance.now();
  })();
}

/** Runs in the page. Takes a turn, and gives the time of its write transactions and the characters that they put. */
async function saveTurn() {
  const cost = { time: 0, characters: 0 };
  const [{ transaction }, { put }] = [IDBDatabase.prototype, IDBObjectStore.prototype];
  IDBDatabase.prototype.transaction = function (...args) {
    const [start, opened] = [performance.now(), transaction.apply(this, args)];
    if (opened.mode === 'readwrite')
      opened.addEventListener('complete', () => (cost.time += performance.now() - start));
    return opened;
  };
  IDBObjectStore.prototype.put = function (value, key) {
    cost.characters += value.length;
    return put.call(this, value, key);
  };
  await store().nextTurn();
  IDBDatabase.prototype.transaction = transaction;
  IDBObjectStore.prototype.put = put;
  return cost;
}

/** Runs in the page. Replies have this many tokens, one every 5 ms. */
function useBackend(tokens) {
  async function* respond() {
    for (let token = 0; token < tokens; token++) {
      yield { type: 'text', text: token % 40 === 39 ? '**end**.\n\n' : `word${token} ` };
      if (tokens > 1) await new Promise((resolve) => setTimeout(resolve, 5));
    }
  }
  store().configure({ adapter: { respond } });
}

/** The main thread's CPU time for one streamed reply. Each gets a new page, since two pages can differ by a tenth. */
async function streamingCost(page) {
  await page.evaluate(useBackend, 100);
  await page.evaluate(() => store().nextTurn());
  await page.evaluate(useBackend, 600);
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const busy = async () =>
    (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value;
  const before = await busy();
  await page.evaluate(() => store().nextTurn());
  const cost = (await busy()) - before;
  await page.context().close();
  return cost * 1000;
}

/** Runs in the page. Each photo is noise of about 2.5 MB, with a preview as the composer makes one. */
async function sendPhotos(count) {
  const noise = (width, height) => {
    const canvas = Object.assign(document.createElement('canvas'), { width, height });
    const pixels = new ImageData(width, height);
    for (let index = 0; index < pixels.data.length; index++)
      pixels.data[index] = index % 4 < 3 ? Math.random() * 256 : 255;
    canvas.getContext('2d').putImageData(pixels, 0, 0);
    return canvas.toDataURL('image/jpeg', 0.9);
  };
  for (let photo = 0; photo < count; photo++) {
    const file = { type: 'file', name: `${photo}.jpg`, mediaType: 'image/jpeg' };
    await store().send('Look', { files: [{ ...file, url: noise(2000, 1500), preview: noise(480, 360) }] });
  }
}

/** The megabytes that a new tab reads from the database until it has drawn the last photo, and its heap then. */
async function reopenPhotos(page) {
  await page.evaluate(useBackend, 1);
  await page.evaluate(sendPhotos, 30);
  await page.context().addInitScript(() => {
    const { get } = Object.getOwnPropertyDescriptor(IDBRequest.prototype, 'result');
    window.sizes = new Map();
    Object.defineProperty(IDBRequest.prototype, 'result', {
      get() {
        const result = get.call(this);
        window.sizes.set(
          this,
          [result].flat().reduce((sum, value) => sum + (value?.length ?? 0), 0),
        );
        return result;
      },
    });
  });
  const tab = await openTab(page.context(), page.url());
  await tab.waitForFunction(
    (canvas) => canvas.width > 0,
    await tab.locator('[part~=file] canvas').last().elementHandle(),
  );
  const read = await tab.evaluate(() => [...window.sizes.values()].reduce((sum, size) => sum + size));
  const session = await page.context().newCDPSession(tab);
  const { usedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage');
  await page.context().close();
  return { read: read / 1e6, heap: (usedSize + backingStorageSize) / 1e6 };
}

export default async function storageBench() {
  const browser = await launchFullBrowser();
  const sites = [];
  const open = async (attributes) => {
    sites.push(await serveWidget(`${MODULE_SCRIPT}<agent-roundtable ${attributes}>${AGENTS}</agent-roundtable>`));
    return openTab(await browser.newContext(), sites.at(-1).url);
  };
  try {
    const pages = [];
    for (const length of LENGTHS) {
      const page = await open('persist="bench"');
      await page.evaluate(fill, length);
      await page.addInitScript(watchForLastScreen);
      pages.push(page);
    }
    const opening = await compare(pages.map((page) => () => page.reload().then(() => page.evaluate('shownAt'))));
    for (const page of pages) await page.evaluate(useBackend, 1);
    const saving = (measure, samples) =>
      compare(
        pages.map((page) => async () => (await page.evaluate(saveTurn))[measure]),
        samples,
      );
    const [time, characters] = [await saving('time', 41), await saving('characters')];

    const streamers = ['', 'persist="bench"'].map((attributes) => () => open(attributes).then(streamingCost));
    const [plain, persisted] = await compare(streamers, 15);

    const photos = await open('persist="photos"').then(reopenPhotos);

    const pair = (name, [short, long], unit, limit) => [
      { name: `${name}, 100 stored messages`, value: short, unit },
      { name: `${name}, 10,000 stored messages`, value: long, unit },
      { name: `${name}, 10,000 against 100`, value: long / short, unit: '×', limit },
    ];
    return [
      ...pair('From navigation to the last screen', opening, 'ms', 2),
      ...pair('Saving a turn', time, 'ms', 1.25),
      {
        name: 'Characters written for a turn, 10,000 against 100',
        value: characters[1] / characters[0],
        unit: '×',
        limit: 1.05,
      },
      { name: 'Main thread time for a reply of 600 tokens, without persist', value: plain, unit: 'ms' },
      { name: 'What persist adds to that', value: (persisted / plain - 1) * 100, unit: '%', limit: 10 },
      { name: 'Read to reopen thirty photos of 2.5 MB', value: photos.read, unit: 'MB', limit: 5 },
      { name: 'The heap after that', value: photos.heap, unit: 'MB' },
    ];
  } finally {
    await browser.close();
    for (const site of sites) site.close();
  }
}
