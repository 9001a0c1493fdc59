import { rmSync, statSync } from 'node:fs';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { launchBrowser } from '../support/browser.js';
import { projectWith, startCli } from '../support/cli.js';
import { replies, say, serveWidget } from '../support/widget-site.js';

let browser, site, project, server;

beforeAll(async () => {
  [browser, site] = await Promise.all([launchBrowser(), serveWidget('')]);
  const agents = [{ name: 'Ada' }];
  project = projectWith({ backend: 'openai', endpoint: `${site.url}v1`, agents, limits: { fileBytes: 4_000_000 } });
  server = await startCli(project);
});

afterAll(async () => {
  await Promise.all([browser?.close(), server?.kill()]);
  site.close();
  rmSync(project, { recursive: true });
});

/** The ready page, which has a strict content security policy. `files` are the methods of its requests for files. */
async function visit() {
  const page = Object.assign(await browser.newPage(), { errors: [], files: [] });
  page.on('console', (message) => message.type() === 'error' && page.errors.push(message.text()));
  page.on('request', (request) => request.url().includes('/file?') && page.files.push(request.method()));
  onTestFinished(() => page.close());
  await page.goto(`${server.url}#conversation=0b9f6c1e-5a52-4c3e-9d0a-7f1f2d3c4b5a`);
  await page.getByText('Ada').first().waitFor();
  return page;
}

/** Noise, so that it does not compress. */
async function drawPhoto() {
  const context = new OffscreenCanvas(800, 600).getContext('2d');
  const image = context.createImageData(800, 600);
  image.data.forEach((_, index) => (image.data[index] = index % 4 === 3 ? 255 : Math.random() * 255));
  context.putImageData(image, 0, 0);
  const blob = await context.canvas.convertToBlob({ type: 'image/jpeg' });
  return new Uint8Array(await blob.arrayBuffer()).toBase64();
}

it('uploads a file once with progress, and fetches it for another person only when it is shown', async () => {
  const ann = await visit();
  await ann.getByRole('button', { name: 'Add to the message' }).click();
  await ann.getByText('4 MB each').waitFor();
  const [chooser] = await Promise.all([ann.waitForEvent('filechooser'), ann.getByText('Attach files').click()]);
  await chooser.setFiles([
    { name: 'noise.jpg', mimeType: 'image/jpeg', buffer: Buffer.from(await ann.evaluate(drawPhoto), 'base64') },
    { name: 'notes.txt', mimeType: 'text/plain', buffer: Buffer.from('Long notes. '.repeat(1000)) },
  ]);
  await ann.locator('[part~=file]', { hasText: 'notes.txt' }).waitFor();
  const network = await ann.context().newCDPSession(ann);
  const slow = { offline: false, latency: 0, downloadThroughput: -1, uploadThroughput: 50_000 };
  await network.send('Network.emulateNetworkConditions', slow);
  await say(ann, 'Look');
  const bar = ann.getByRole('progressbar', { name: 'Uploading noise.jpg' });
  await expect.poll(() => bar.evaluate(({ value }) => value > 0 && value < 1)).toBe(true);
  await network.send('Network.emulateNetworkConditions', { ...slow, uploadThroughput: -1 });
  await replies(ann, 1);
  expect(await bar.count()).toBe(0);
  // The picture, its preview and the text.
  expect(ann.files.filter((method) => method === 'POST')).toHaveLength(3);
  expect(JSON.stringify(site.requests.at(-1))).toMatch(/Long notes.*data:image\/jpeg;base64,.{100000}/);

  const bob = await visit();
  const drawnWidth = (name) =>
    bob
      .locator('[part~=file]', { hasText: name })
      .locator('canvas')
      .evaluate(({ width }) => width);
  await expect.poll(() => drawnWidth('noise.jpg')).toBe(480);
  expect(bob.files).toEqual(['GET']);
  await bob.getByText('notes.txt').click();
  await bob.getByText('Long notes.').first().waitFor();
  const [download] = await Promise.all([
    bob.waitForEvent('download'),
    bob.getByRole('button', { name: 'Save noise.jpg' }).click(),
  ]);
  expect(statSync(await download.path()).size).toBeGreaterThan(100_000);
  expect([...ann.errors, ...bob.errors]).toEqual([]);
});

it('remembers the name that a person gave the ready page, also in a new tab', async () => {
  const context = await browser.newContext();
  onTestFinished(() => context.close());
  const [first, second] = [await context.newPage(), await context.newPage()];
  await first.goto(server.url);
  await first.getByLabel('Your name').fill('Ann');
  await second.goto(server.url);
  await expect.poll(() => second.getByLabel('Your name').inputValue()).toBe('Ann');
});
