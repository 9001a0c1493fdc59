// An MCP server on another origin, under the strict content policy, on what ships.
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { openWindow } from '../../scripts/browsers/windows.js';
import { REVISIONS, serveMcp } from '../support/mcp.js';
import { roundtable } from '../support/widget-site.js';
import { serveBuild } from './support/site.js';
import { visitorOf } from './support/visitor.js';

const BROWSER = process.env.TEST_BROWSER ?? 'chromium';
const BUILDS = BROWSER === 'chromium' ? ['module', 'classic', 'bundled'] : ['module'];
const BOOKING = { tool_calls: [{ index: 0, id: 'call', function: { name: 'book', arguments: '{"room":"A"}' } }] };
let browser, page, visitor;

beforeAll(async () => {
  browser = await openWindow(BROWSER);
  page = browser.page;
  visitor = visitorOf(page);
});
afterAll(() => browser?.close());

describe.each(BUILDS)('the %s build', (build) => {
  let site;
  beforeAll(async () => (site = await serveBuild(build)) && site.close);
  afterEach(async () => expect(await page.evaluate(() => window.faults)).toEqual([]));

  async function open(url, isFailing = () => false) {
    const markup = roundtable(`mcp-servers='${JSON.stringify({ hotel: { url } })}'`);
    const answer = ({ tools, messages }) =>
      tools && messages.length === 2 ? BOOKING : `Said: ${messages.at(-1).content}`;
    Object.assign(site, { markup, answer, isFailing });
    await page.goto(site.url);
    await visitor.say('Book a room');
  }

  it.each(REVISIONS)('calls a tool of %s, after an approval and a form', async (revision) => {
    await open((await serveMcp(revision)).url);
    await visitor.click('button', 'Approve');
    await visitor.sees('form', 'Who takes A?');
    await visitor.click('form input[type=text]');
    await page.keyboard.type('Kim');
    await page.keyboard.press('Enter');
    await visitor.sees('[part~=body]', 'Said: A: Kim');
  });

  it.runIf(build === 'classic')('answers without the file of the client, and says what is missing', async () => {
    await open('/mcp', (path) => path.includes('modelcontextprotocol'));
    await visitor.sees('[part~=body]', 'Said:');
    await visitor.sees('[part~=notice]', 'The MCP client did not load');
  });
});
