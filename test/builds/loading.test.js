// What the README's page fetches, and in how many round trips.
import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { launchBrowser } from '../support/browser.js';
import { conversationWith, scripted } from '../support/conversation.js';
import { pdfOf } from '../support/document-files.js';
import { REVISIONS, serveMcp } from '../support/mcp.js';
import { eventually, until } from '../support/waiting.js';
import { replies, say, serveWidget } from '../support/widget-site.js';

const DIST = new URL('../../dist/', import.meta.url);
const ENTRY = 'agent-roundtable.js';
const [, README_PAGE] = /```html\n(.*?)```/s.exec(readFileSync(new URL('../../README.md', import.meta.url), 'utf8'));
const MARKUP = README_PAGE.replace(ENTRY, `/dist/${ENTRY}`).replace(/endpoint=".*?"/, 'endpoint="/v1"');

const gzipSize = (file) => gzipSync(readFileSync(new URL(file, DIST))).length;
let browser, site, reply;

beforeAll(async () => {
  browser = await launchBrowser();
  site = await serveWidget(MARKUP, { reply: () => [reply] });
});
afterAll(() => browser.close().then(site.close));

async function newPage() {
  reply = 'A **first** reply.';
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  await page.goto(site.url);
  await page.evaluate(() => document.querySelector('agent-roundtable').store.ready);
  return page;
}

/** Runs in the page. A dozen frames, which on a busy machine take longer. */
async function quietSpell() {
  for (let step = 0; step < 12; step++) await new Promise(requestAnimationFrame);
}

/**
 * Holds every script back, and answers all that wait at once when the page has gone quiet. Each such answer is one
 * round trip. Gives their number, and fails if `result` is not on the page after `most` of them.
 */
async function roundTrips(page, { act, result, most }) {
  const waiting = [];
  const held = () => `Still held: ${waiting.map((route) => route.request().url())}`;
  await page.route('**/dist/*.js', (route) => void waiting.push(route));
  await act();
  let trips = 0;
  for (; trips < most; trips++) {
    await until(async () => waiting.length > 0 || (await result.isVisible()));
    for (let count = 0; count < waiting.length; await page.evaluate(quietSpell)) count = waiting.length;
    if (await result.isVisible()) break;
    await Promise.all(waiting.splice(0).map((route) => route.continue()));
  }
  await eventually(async () => expect(await result.isVisible(), held()).toBe(true));
  return trips;
}

// The goals are 60 and 100 kB. These two hold what the design reaches, which docs/performance.md breaks down.
it('the entry file is at most 118 kB gzip', () => {
  expect(gzipSize(ENTRY)).toBeLessThanOrEqual(118_000);
});

it('three replies fetch at most 174 kB gzip', async () => {
  site.files.clear();
  const page = await newPage();
  for (const count of [1, 2, 3]) await say(page, 'Go on').then(() => replies(page, count));
  await page.locator('[part~=body] strong').nth(2).waitFor();
  const sizes = Object.fromEntries([...site.files].map(([file, bytes]) => [file, gzipSync(bytes).length]));
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  expect(total, JSON.stringify(sizes)).toBeLessThanOrEqual(174_000);
});

it('has about 30 script files, none too small to be worth a request, and a source map for each build', () => {
  const files = readdirSync(DIST);
  const scripts = files.filter((file) => file.endsWith('.js'));
  expect(scripts.length).toBeLessThanOrEqual(33);
  expect(scripts.filter((file) => gzipSize(file) < 1000)).toEqual([]);
  expect(files).toEqual(expect.arrayContaining([`${ENTRY}.map`, 'agent-roundtable.iife.js.map']));
  expect(readdirSync(new URL('lib/', DIST))).toContain('index.js.map');
});

it.each([
  ['a short thread', 1],
  ['a long thread with a whisper, a file, a tool call and a source', 150],
])('%s shows after two round trips', async (_, turns) => {
  const page = await newPage();
  const tool = { type: 'tool', id: 'call', name: 'look', state: 'done', input: {}, output: 1 };
  const parts = [
    ...(turns > 1 ? [tool, { type: 'source', url: 'https://example.org/' }] : []),
    { type: 'text', text: '**Kept**' },
  ];
  const agents = await page.locator('chat-agent').evaluateAll((all) => all.map(({ name }) => ({ name })));
  // In the page each of these turns would wait for the disk.
  const earlier = conversationWith(agents, { adapter: scripted(() => parts) });
  for (let turn = 1; turn < turns; turn++) await earlier.send(`Question ${turn}`);
  await page.evaluate(
    async ({ json, parts, isLong }) => {
      const { store } = document.querySelector('agent-roundtable');
      const respond = async function* () {
        yield* parts;
      };
      store.configure({ adapter: { respond } });
      await store.import(json);
      const files = [{ type: 'file', name: 'notes.txt', mediaType: 'text/plain', content: 'Rain' }];
      await store.send('Last', isLong ? { to: ['ada'], files } : {});
    },
    { json: await earlier.export('json'), parts, isLong: turns > 1 },
  );
  const last = page.locator('[part~=agent-message]').last();
  const whole = turns > 1 ? last.filter({ has: page.locator('[part~=sources]') }) : last;
  const act = () => page.reload({ waitUntil: 'commit' });
  expect(await roundTrips(page, { act, result: whole.locator('[part~=body] strong'), most: 2 })).toBe(2);
});

const fromMenu = (opener, name) => async (page) => {
  await page.locator(`[part~=${opener}]`).last().click();
  await page.getByRole('menuitem', { name }).click();
};
const answering = (text) => (page) => ((reply = text), say(page, 'Show me'));
const inPage = (run) => (page) => page.evaluate(run);

/** Sets the roundtable's properties, and sends a message. */
const askingWith = (properties) => async (page) => {
  await page.locator('agent-roundtable').evaluate((widget, given) => void Object.assign(widget, given), properties);
  await say(page, 'When are you open?');
};
const SECOND_REPLY = '[part~=agent-message] >> nth=1 >> [part~=body] p';

function putToVote(page) {
  reply = JSON.stringify({ reason: 'It is ready.', choice: 'yes' });
  return page
    .locator('agent-roundtable')
    .evaluate(({ store }) => void store.decide('Ship?', { options: ['yes', 'no'] }));
}

async function askByForm(page) {
  await page.locator('agent-roundtable').evaluate(({ store }) => {
    const question = { message: 'When?', schema: { type: 'object', properties: { day: { type: 'string' } } } };
    const tool = { name: 'book', description: 'Books.', needsApproval: false, run: (_, { ask }) => ask(question) };
    const respond = async function* () {
      yield { type: 'tool', id: 'call', name: 'book', state: 'running', input: {} };
    };
    store.configure({ tools: [tool], adapter: { respond } });
  });
  await say(page, 'Book it');
}

async function askWithMcp(page) {
  const { url } = await serveMcp(REVISIONS[0]);
  await askingWith({ mcpServers: { hotel: { url } } })(page);
}

// As text, since Vitest would rewrite the import.
const ADD_SPEECH = `void import('/dist/${ENTRY}').then(async ({ loadSpeech, registerExtension }) => {
  registerExtension(await loadSpeech({ readAloud: true }));
})`;

it.each([
  ['a formula', answering('$x^2$'), 'math'],
  ['code colours', answering('```js\nconst a = 1;\n```'), 'pre span[class]'],
  ['search', fromMenu('more', 'Search'), '[part~=search]'],
  ['the totals', fromMenu('more', 'Cost and health'), 'dialog table'],
  ['editing', fromMenu('actions', 'Edit'), 'dialog textarea'],
  ['a run with limits', fromMenu('run-menu', 'Run with limits'), 'dialog input'],
  ['mentions', (page) => page.locator('textarea').pressSequentially('@'), '[role=listbox]'],
  ['the agent form', (page) => page.getByRole('button', { name: 'Add an agent' }).click(), 'dialog input'],
  ['a language', inPage(() => (document.documentElement.lang = 'de')), '[placeholder*=Nachricht]'],
  ['the launcher', inPage(() => (document.querySelector('agent-roundtable').launcher = true)), '[part~=launcher]'],
  ['the list', inPage(() => document.body.append(document.createElement('conversation-list'))), 'conversation-list li'],
  ['a decision', putToVote, '[part~=decision]'],
  ['a form', askByForm, '[part~=thread] form input'],
  ['ratings', askingWith({ feedback: true }), '[part~=rate-up]'],
  ['speech', inPage(ADD_SPEECH), '[aria-label*=aloud]'],
  ['documents', askingWith({ documents: [{ name: 'Hours', text: 'We are open at nine.' }] }), '[part~=sources]'],
  ['MCP', askWithMcp, SECOND_REPLY],
  ['another backend', askingWith({ backend: 'demo' }), SECOND_REPLY],
])('the first use of %s takes at most one round trip', async (_, use, selector) => {
  const page = await newPage();
  await say(page, 'Hello');
  await page.locator('[part~=body] strong').waitFor();
  await roundTrips(page, { act: () => use(page), result: page.locator(selector).first(), most: 1 });
});

it('a PDF is attached one round trip after it was chosen', async () => {
  const page = await newPage();
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    page.waitForResponse(/\.files\./),
    fromMenu('add', 'Attach')(page),
  ]);
  const pdf = { name: 'hours.pdf', mimeType: 'application/pdf', buffer: Buffer.from(pdfOf(['Open at nine'])) };
  const act = () => chooser.setFiles(pdf);
  expect(await roundTrips(page, { act, result: page.locator('[part~=file]'), most: 1 })).toBe(1);
});

it('a first reply takes one round trip, for the backend and Markdown together', async () => {
  const page = await newPage();
  const act = () => say(page, 'Hello');
  expect(await roundTrips(page, { act, result: page.locator('[part~=body] strong'), most: 1 })).toBe(1);
});

it('a first reply needs no file once the person has gone to the composer', async () => {
  const page = await newPage();
  await page.locator('textarea').focus();
  const fetched = () => page.evaluate(() => String(performance.getEntriesByType('resource').map(({ name }) => name)));
  for (const file of ['markdown', 'backend']) await expect.poll(fetched).toContain(file);
  await page.route('**/dist/*.js', (route) => route.fulfill({ status: 404 }));
  await say(page, 'Hello');
  await page.locator('[part~=body] strong').waitFor();
});
