import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import axe from 'axe-core';
import { build, preview } from 'vite';
import { expect, it, onTestFinished } from 'vitest';
import { launchBrowser } from '../support/browser.js';
import { withoutLateLibraries } from '../support/react-bundle.js';
import { replies, say, serveWidget } from '../support/widget-site.js';

const pathOf = (relative) => fileURLToPath(new URL(`../../${relative}`, import.meta.url));

/** Only Product approves. */
function reply({ messages, response_format: wantsBallot }) {
  if (!wantsBallot) return ['Nobody is on call.'];
  const choice = messages[0].content.includes('the business gain') ? 'Approve' : 'Revise';
  return [JSON.stringify({ reason: 'That is how I read it.', choice })];
}

/** Builds the example on the built package, with `endpoint` as its model server. */
async function serveExample(endpoint) {
  const outDir = await mkdtemp(join(tmpdir(), 'review-board-'));
  const alias = {
    'agent-roundtable/react': pathOf('dist/lib/react/index.js'),
    'agent-roundtable/store': pathOf('dist/lib/entries/store.js'),
  };
  const config = {
    root: pathOf('examples/review-board'),
    logLevel: 'error',
    define: { 'import.meta.env.VITE_ENDPOINT': JSON.stringify(endpoint), 'import.meta.env.VITE_MODEL': '"small"' },
    resolve: { alias },
    plugins: [withoutLateLibraries],
    build: { outDir, minify: false },
    preview: { host: '127.0.0.1', port: 0 },
  };
  await build(config);
  const server = await preview(config);
  onTestFinished(() => server.close().then(() => rm(outDir, { recursive: true })));
  return server.resolvedUrls.local[0];
}

it('four reviewers read the open document and decide, and the app’s own card writes the verdict into it', async () => {
  const [browser, model] = await Promise.all([launchBrowser(), serveWidget('', { reply })]);
  onTestFinished(() => browser.close().then(model.close));
  const page = await browser.newPage();
  await page.goto(await serveExample(`${model.url}v1`));
  const proposal = page.getByRole('textbox', { name: 'Proposal' });
  const readers = (words) => model.requests.filter(({ body }) => JSON.stringify(body.messages).includes(words)).length;

  await proposal.fill('Ship the walrus.');
  await say(page, 'What is the risk?');
  await replies(page, 4);
  expect(readers('Ship the walrus.')).toBe(4);

  await proposal.fill('Ship the narwhal.');
  await page.getByRole('button', { name: 'Ask for a verdict' }).click();
  await page.getByRole('heading', { name: 'Revise, by 3 of 4' }).waitFor();
  expect(readers('Ship the narwhal.')).toBe(8);
  expect(await page.locator('[part=decision]').count()).toBe(0);
  await page.getByRole('button', { name: 'Record in the proposal' }).click();
  expect(await proposal.inputValue()).toBe('Ship the narwhal.\n\nReview board: Revise, by 3 of 4.');

  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ runOnly: ['wcag2a', 'wcag2aa', 'wcag22aa'] }));
  expect(violations.map(({ id }) => id)).toEqual([]);
});
