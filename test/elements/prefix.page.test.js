import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { launchBrowser } from '../support/browser.js';
import { MODULE_SCRIPT, roundtable, serveWidget } from '../support/widget-site.js';

const CLASSIC_SCRIPT = '<script src="/dist/agent-roundtable.iife.js"></script>';
const POLICY = { 'content-security-policy': "default-src 'self'; require-trusted-types-for 'script'" };
const TAGS = ['agent-roundtable', 'chat-agent', 'agent-list', 'chat-mode-selector', 'conversation-panel'];

let browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

/** Opens a page that has an `<agent-list>` of its own. */
async function open(prefix, body) {
  // The parser adds the attributes of a second <html> to the first.
  const site = await serveWidget(`<html data-roundtable-prefix="${prefix}">${body}`, { headers: POLICY });
  const page = await browser.newPage();
  onTestFinished(() => page.close().then(site.close));
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  await page.addInitScript(() => customElements.define('agent-list', class extends HTMLElement {}));
  await page.goto(site.url);
  return { page, errors };
}

const prefixed = (markup) => markup.replace(/<\/?/g, '$&acme-');

it.each([
  ['the module script', 'acme', MODULE_SCRIPT],
  ['both scripts at once', ' Acme- ', CLASSIC_SCRIPT + MODULE_SCRIPT],
])('under a prefix, %s runs a conversation and leaves the plain names to the page', async (_, prefix, script) => {
  const { page, errors } = await open(prefix, script + prefixed(roundtable()));
  await page.locator('textarea').fill('Hi');
  await page.locator('textarea').press('Enter');
  await page.locator('[part~=body]', { hasText: 'Hello.' }).waitFor();
  await page.getByRole('button', { name: /^Birch/, pressed: true }).waitFor();

  expect(await page.locator(TAGS.join()).count()).toBe(0);
  expect(await page.evaluate((tags) => tags.filter((tag) => customElements.get(tag)), TAGS)).toEqual(['agent-list']);
  const bottomOf = (selector) => page.locator(selector).evaluate((element) => element.getBoundingClientRect().bottom);
  expect(await bottomOf('acme-conversation-panel')).toBeCloseTo((await bottomOf('[part=frame]')) - 1, 0);
  expect(errors).toEqual([]);
});

it('under a prefix, the list of stored conversations finds its roundtable', async () => {
  const markup = `${roundtable('persist="notes"')}<conversation-list></conversation-list>`;
  const { page } = await open('acme', MODULE_SCRIPT + prefixed(markup));
  await page.locator('textarea').fill('Plans for May');
  await page.locator('textarea').press('Enter');
  const entry = page.locator('acme-conversation-list [part~=conversation]');
  await expect.poll(() => entry.allInnerTexts()).toEqual([expect.stringContaining('Plans for May')]);
});

it('a prefix that cannot start a tag is named in an error', async () => {
  const { errors } = await open('1 <b', MODULE_SCRIPT);
  await expect.poll(() => errors[0]).toContain('data-roundtable-prefix="1 <b" cannot start a tag');
});
