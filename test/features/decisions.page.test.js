/* global widget, decisions */
import axe from 'axe-core';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { documentPages } from '../../src/documents/reading/index.js';
import { launchBrowser } from '../support/browser.js';
import { AGENTS, MODULE_SCRIPT, say, serveWidget, stopNextReply } from '../support/widget-site.js';

const POLICY = "default-src 'self'; require-trusted-types-for 'script'";

let browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

async function open(attributes, { agents = AGENTS, width = 900 } = {}) {
  const markup = `${MODULE_SCRIPT}<agent-roundtable id="widget" backend="demo" ${attributes}>${agents}</agent-roundtable>`;
  const site = await serveWidget(markup, { headers: { 'content-security-policy': POLICY } });
  const page = await browser.newPage({ viewport: { width, height: 900 } });
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (line) => line.type() === 'error' && problems.push(line.text()));
  onTestFinished(async () => {
    await page.close();
    site.close();
    expect(problems).toEqual([]);
  });
  await page.addInitScript(() => {
    window.decisions = [];
    document.addEventListener('decision', ({ detail }) => decisions.push(detail.choice));
  });
  await page.goto(site.url);
  return page;
}

async function expectAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run(widget));
  expect(violations.map(({ id, nodes }) => [id, nodes.map((node) => node.html)])).toEqual([]);
  expect(await page.locator('[part=thread]').evaluate((thread) => thread.scrollWidth - thread.clientWidth)).toBe(0);
}

const shownReplies = (page) => page.locator('article.other:visible');

it('options from the composer lead to a card, with its answers folded, which a reload keeps', async () => {
  const page = await open('mode="decide" persist="votes"');
  await page.locator('[part=options]').click();
  await page.getByRole('textbox', { name: /Options/ }).fill('- Ship <b>Friday</b>\n\n- Wait a week ');
  await page.getByRole('button', { name: 'Save' }).click();
  await say(page, 'Ship on Friday?');
  const card = page.getByRole('group', { name: 'Decision: Wait a week' });
  await card.getByText('I had missed that').waitFor();
  expect((await card.innerText()).replace(/\s+/g, ' ')).toMatch(
    /2 of 3.*Wait a week 2 votes · at first 1.*Ship <b>Friday<\/b> 1 vote · at first 2.*Atlas disagrees.*Cedar changed from Ship.*6 requests/,
  );
  expect(await page.evaluate(() => decisions)).toEqual(['Wait a week']);
  expect(await page.locator('.announcer').textContent()).toMatch(/Cedar(Next: [^:]*)?Decision: Wait a week$/);
  expect(await shownReplies(page).count()).toBe(0);

  await page.getByRole('button', { name: '3 second votes' }).click();
  const boxes = await Promise.all((await shownReplies(page).all()).map((reply) => reply.boundingBox()));
  expect([boxes.length, boxes[1].y, boxes[1].x > boxes[0].x]).toEqual([3, boxes[0].y, true]);
  expect(await page.locator('[part=thread]').innerText()).not.toContain('{');
  await expectAccessible(page);

  await page.locator('[part=more]').click();
  await page.getByRole('menuitem', { name: 'Cost and health' }).click();
  const record = page.getByRole('table', { name: 'In decisions' }).getByRole('row', { name: /Cedar/ });
  await record.waitFor();
  expect(await record.getByRole('cell').allTextContents()).toEqual(['1', '1', '0', '1', '—']);

  await page.reload();
  await card.waitFor();
  await page.evaluate(() => (widget.view = 'transcript'));
  const shown = await shownReplies(page).count();
  const printed = (await documentPages(await page.pdf())).join(' ').replace(/\s+/g, ' ');
  expect(printed).toContain('The risks that I can see are small');
  expect([shown < 2, await shownReplies(page).count()]).toEqual([true, shown]);

  await page.evaluate(() => (widget.view = 'full'));
  await page.locator('[part=more]').click();
  await page.getByRole('menuitem', { name: /Search/ }).click();
  await page.locator('[part=search] input:focus').waitFor();
  await page.keyboard.type('waiting has a price');
  await page.getByText('and waiting has a price too').waitFor();
  expect(await page.evaluate(() => decisions)).toEqual([]);
});

it('the draft is put to a vote in another mode, is stopped and goes on, and the card fits 320 px', async () => {
  const page = await open('', { width: 320 });
  await page.locator('[part=composer]').fill('How do we start?');
  await page.locator('[part=add]').click();
  await page.getByRole('menuitem', { name: 'Put to a vote' }).click();
  await stopNextReply(page);
  await page.getByRole('button', { name: 'Decide' }).click();
  await page.getByRole('button', { name: 'Retry' }).first().click();
  await page
    .getByRole('group', { name: /Decision: .*Birch.*’s answer/ })
    .getByText('Measure first')
    .waitFor();
  expect(await page.locator('[part=composer]').inputValue()).toBe('');
  await expectAccessible(page);
});

it('a debate has headings and sides, and the person judges it', async () => {
  const agents = '<chat-agent name="Ada" side="for"></chat-agent><chat-agent name="Bo" side="against"></chat-agent>';
  const page = await open('mode="debate"', { agents });
  await say(page, 'Should cities ban cars?');
  await page.getByRole('button', { name: 'against', exact: true }).click();
  await page.getByRole('group', { name: 'The person’s verdict: against' }).waitFor();
  expect(await page.locator('[part=round] [role=heading]').allTextContents()).toEqual([
    'Opening',
    'Rebuttal',
    'Closing',
  ]);
  expect(await page.locator('[part=side]').count()).toBe(6);
  expect(await page.getByRole('button', { name: 'against', exact: true }).count()).toBe(0);
  expect(await page.evaluate(() => decisions)).toEqual(['against']);
  await expectAccessible(page);
});
