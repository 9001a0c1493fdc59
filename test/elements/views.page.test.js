import { rmSync } from 'node:fs';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { createConversationStore } from '../../src/entries/store.js';
import { serve } from '../../src/server/index.js';
import { openPage } from '../support/backend-page.js';
import { launchBrowser } from '../support/browser.js';
import { emptyDataDir } from '../support/data-dir.js';
import { MODULE_SCRIPT, replies, roundtable, say, serveWidget } from '../support/widget-site.js';

let browser, site;
beforeAll(async () => {
  [browser, site] = await Promise.all([launchBrowser(), serveWidget(MODULE_SCRIPT)]);
});
afterAll(() => browser.close().then(site.close));

const embed = (page, markup) => page.evaluate((markup) => (document.body.innerHTML = markup), markup);

it('on a phone the simple view leaves the thread 520 px, also in a launcher', async () => {
  const page = await openPage(browser, site.url);
  await page.setViewportSize({ width: 360, height: 640 });
  for (const attributes of ['style="height: 624px"', 'launcher open']) {
    await embed(page, roundtable(`view="simple" ${attributes}`));
    await say(page, 'Hello');
    await replies(page, 1);
    expect((await page.getByRole('log').boundingBox()).height).toBeGreaterThanOrEqual(520);
  }
});

it('the simple view keeps a mistake in an attribute from the customer, and names it in the console', async () => {
  const page = await openPage(browser, site.url);
  await embed(page, roundtable('view="simple" mode="rond-robin"'));
  await say(page, 'Hello');
  await replies(page, 1);
  expect(await page.locator('[part~=notice]').innerText()).not.toContain('rond-robin');
  expect((await page.consoleMessages()).map((line) => line.text()).join()).toContain('Unknown mode "rond-robin"');
});

it('a transcript comes from its src without a backend, takes the page’s font and prints whole', async () => {
  const messages = Array.from({ length: 250 }, (_, index) => ({
    role: 'agent',
    agentId: 'ada',
    text: `**Point** ${index}`,
  }));
  const body = await createConversationStore({ agents: [{ name: 'Ada' }], messages }).export('json', { public: true });
  const page = await openPage(browser, site.url);
  await page.route('**/debate.json', (route) => route.fulfill({ body: `\ufeff${body}` }));
  await embed(page, '<div style="font: 20px serif"><agent-roundtable view="transcript" src="debate.json"></div>');
  await expect.poll(() => page.locator('[part~=body] strong').count()).toBe(250);
  expect(await page.locator('button, textarea, [part~=notice]').count()).toBe(0);
  expect(
    await page
      .locator('[part~=body]')
      .first()
      .evaluate((text) => [getComputedStyle(text).fontSize, scrollY]),
  ).toEqual(['20px', 0]);

  await page.locator('agent-roundtable').evaluate((widget) => (widget.style.height = '300px'));
  await page.emulateMedia({ media: 'print' });
  const overflow = await page.getByRole('log').evaluate((log) => log.scrollHeight - log.clientHeight);
  expect(overflow).toBe(0);
  expect(String(await page.pdf()).match(/\/Type \/Page\b/g).length).toBeGreaterThan(10);

  await page.locator('agent-roundtable').evaluate((widget) => (widget.src = 'missing.json'));
  await page.getByText('This conversation did not load.').waitFor();
});

it('on a server a rating is stored, and is each person’s own', async () => {
  const dataDir = await emptyDataDir();
  const config = {
    dataDir,
    backend: 'openai',
    endpoint: `${site.url}v1`,
    agents: [{ name: 'Ada' }],
    origins: [site.url],
    authorize: (request) => ({ id: request.headers.get('authorization'), read: true, speak: true }),
  };
  const server = await serve(config, { port: 0 });
  onTestFinished(() => server.close().then(() => rmSync(dataDir, { recursive: true })));
  const visit = async (person) => {
    const page = await openPage(browser, site.url);
    await page.setExtraHTTPHeaders({ authorization: person });
    await embed(page, `<agent-roundtable backend="server" endpoint="${server.url}roundtable" view="simple" feedback>`);
    return page;
  };
  const pressed = (page) =>
    expect.poll(() => page.locator('[aria-pressed=true]').evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel)));

  const ann = await visit('ann');
  await say(ann, 'Hello');
  await ann.locator('[part~=rate-up]').click();
  await pressed(ann).toEqual(['Good answer']);
  const bob = await visit('bob');
  await bob.locator('[part~=rate-down]').waitFor();
  await pressed(bob).toEqual([]);
  await bob.locator('[part~=rate-down]').click();
  await pressed(bob).toEqual(['Bad answer']);
  await pressed(await visit('ann')).toEqual(['Good answer']);
});
