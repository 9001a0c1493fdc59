// Indexing and searching documents, in Chromium through the built script, and reading a long PDF.
import { launchBrowser } from '../test/support/browser.js';
import { pdfOf } from '../test/support/document-files.js';
import { traceTasks } from '../test/support/trace-tasks.js';
import { MODULE_SCRIPT, roundtable, serveWidget } from '../test/support/widget-site.js';

const DOCUMENTS = 2000;
const SEARCHES = 40;

/** In the page. As in real text, a word's frequency falls with its rank, among 30,000. */
async function prepare({ count, script }) {
  const { createConversationStore } = await import('/dist/agent-roundtable.js');
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const [first, letters, length, gap] = script === 'Chinese' ? [0x4e00, 3000, 1, ''] : [0x61, 26, 3, ' '];
  const letter = () => String.fromCharCode(first + random() * letters);
  const words = Array.from({ length: 30_000 }, () =>
    Array.from({ length: length * (1 + random() * 2) }, letter).join(''),
  );
  const sentence = () => `${Array.from({ length: 14 }, () => words[Math.floor(30_000 ** random()) - 1]).join(gap)}. `;
  const documents = Array.from({ length: count }, (_, index) => {
    let text = '';
    while (new Blob([text]).size < 2000) text += sentence() + sentence() + sentence();
    return { name: `Article ${index}`, text };
  });
  const adapter = {
    async *respond({ quoted }) {
      window.asked = { at: performance.now(), quoted };
      yield { type: 'text', text: 'Yes.' };
    },
  };
  const store = createConversationStore({ agents: [{ name: 'Ada' }], adapter, documents });
  window.ask = async () => {
    const started = performance.now();
    await store.send(sentence());
    if (!window.asked.quoted) throw new Error('The search found nothing.');
    return window.asked.at - started;
  };
}

async function measureList(page, list) {
  await page.reload();
  await page.evaluate(prepare, list);
  const indexing = await traceTasks(page, () => page.evaluate(() => window.ask()));
  const times = [];
  while (times.length < SEARCHES) times.push(await page.evaluate(() => window.ask()));
  return { ...indexing, search: times.sort((a, b) => a - b)[Math.floor(SEARCHES * 0.95)] };
}

async function measurePdf(page) {
  const line = 'The committee weighed the figures for the quarter, and asked for a second opinion on the rest.\n';
  const read = async (name, pages) => {
    await page.locator('[part~=thread]').evaluate(
      (thread, [name, base64]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([Uint8Array.fromBase64(base64)], name));
        thread.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, composed: true }));
      },
      [name, Buffer.from(pdfOf(Array(pages).fill(line.repeat(45)))).toString('base64')],
    );
    await page.locator('[part~=file]', { hasText: name }).waitFor();
  };
  await page.reload();
  await read('first.pdf', 1);
  return traceTasks(page, () => read('long.pdf', 200));
}

export default async function run() {
  const browser = await launchBrowser();
  const site = await serveWidget(MODULE_SCRIPT + roundtable());
  try {
    const page = await browser.newPage();
    await page.goto(site.url);
    const usual = await measureList(page, { count: DOCUMENTS });
    const chinese = await measureList(page, { count: DOCUMENTS, script: 'Chinese' });
    const large = await measureList(page, { count: DOCUMENTS * 10 });
    const pdf = await measurePdf(page);
    const rowsFor = (label, { total, longest, search }) => [
      { name: `CPU to index ${label}`, value: total, unit: 'ms' },
      { name: 'Its longest task', value: longest, unit: 'ms', limit: 50 },
      { name: 'From a message to its request, with the search, 95th percentile', value: search, unit: 'ms', limit: 20 },
    ];
    return [
      ...rowsFor('2,000 documents of 2 kB', usual),
      ...rowsFor('the same in Chinese', chinese),
      { name: 'CPU to index 20,000 documents, against 2,000', value: large.total / usual.total, unit: '×', limit: 13 },
      { name: 'A search among those', value: large.search, unit: 'ms' },
      { name: 'CPU to read a PDF of 200 pages', value: pdf.total, unit: 'ms' },
      { name: 'Its longest task', value: pdf.longest, unit: 'ms' },
    ];
  } finally {
    site.close();
    await browser.close();
  }
}
