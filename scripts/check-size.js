import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { launchBrowser } from '../test/support/browser.js';
import { MODULE_SCRIPT, replies, roundtable, say, serveWidget } from '../test/support/widget-site.js';

export const SIZE_LIMIT = 50_000;

/** The gzip size of each built file that a browser fetches: for an empty widget, and by the end of a first reply. */
export async function measureSize(browser) {
  const site = await serveWidget(MODULE_SCRIPT + roundtable(), { reply: () => ['A **first** ', 'reply.'] });
  const page = await browser.newPage();
  const fetched = () => [...site.files].map(([file, bytes]) => ({ file, gzip: gzipSync(bytes).length }));
  try {
    await page.goto(site.url, { waitUntil: 'networkidle' });
    const empty = fetched();
    await say(page, 'Hello');
    await replies(page, 1);
    await page.locator('[part~=body] strong').waitFor();
    const files = fetched();
    return { empty, files, total: files.reduce((sum, { gzip }) => sum + gzip, 0) };
  } finally {
    await page.close();
    site.close();
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const browser = await launchBrowser();
  const { files, total } = await measureSize(browser).finally(() => browser.close());
  console.table(files);
  console.log(`A first reply through the OpenAI adapter fetches ${total} bytes gzip. The limit is ${SIZE_LIMIT}.`);
  process.exitCode = total > SIZE_LIMIT ? 1 : 0;
}
