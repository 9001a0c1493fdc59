import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { launchBrowser } from '../support/browser.js';
import { AGENTS, MODULE_SCRIPT, replies, roundtable, say, serveWidget } from '../support/widget-site.js';

let browser, site, page;
beforeAll(async () => (browser = await launchBrowser()));
afterAll(() => browser.close());
afterEach(async () => {
  await page.close();
  site.close();
});

async function open(body) {
  site = await serveWidget(MODULE_SCRIPT + body);
  page = await browser.newPage();
  await page.goto(site.url);
  await part('composer').waitFor();
}

const part = (name) => page.locator(`[part~=${name}]`);
const inElement = (use, value) => page.locator('agent-roundtable').evaluate(use, value);
const hasFocus = (locator) => expect.poll(() => locator.evaluate((element) => element.matches(':focus'))).toBe(true);

describe('an empty thread', () => {
  it('greets, and a suggestion is sent once, keeps the draft and leaves the greeting out of the prompt', async () => {
    await open(roundtable('greeting="Hi &lt;b&gt;you" suggestions=" One |\r\nTwo?\n|"'));
    expect(await part('greeting').innerText()).toBe('Hi <b>you');
    expect(await part('suggestion').allInnerTexts()).toEqual(['One', 'Two?']);
    await part('composer').fill('Draft');
    await part('suggestion').last().dblclick();
    await replies(page, 1);
    expect(await part('user-message').locator('[part=body]').allInnerTexts()).toEqual(['Two?']);
    expect(JSON.stringify(site.requests)).not.toContain('<b>you');
    expect(await part('composer').inputValue()).toBe('Draft');
    expect(await part('suggestion').count()).toBe(0);
  });

  it('does not ask for an agent to be added where the person may not add one', async () => {
    await open(roundtable('locked', ''));
    expect(await part('notice').innerText()).toBe('No agent can answer yet.');
  });

  it('takes suggestions as an array, and keeps the focus in the widget after one is pressed', async () => {
    await open(roundtable());
    await inElement((element) => void (element.suggestions = ['a | b']));
    await page.getByRole('button', { name: 'a | b' }).press('Enter');
    await replies(page, 1);
    await hasFocus(part('composer'));
  });
});

it('a page can hide whose turn it is and Next turn, and Send still comes with the first letter', async () => {
  await open(`<style>::part(hint), ::part(next-turn) { display: none }</style>${roundtable()}`);
  await page.evaluate(() => document.querySelector('agent-roundtable').store.send('Hello'));
  expect(await part('hint').textContent()).toBe('Next: Birch');
  expect([await part('hint').isVisible(), await part('send').isVisible()]).toEqual([false, false]);
  await part('composer').fill('H');
  await part('send').click();
  await replies(page, 2);
});

it('the composer keeps clear of the frame when a page hides the footer', async () => {
  await open(`<style>::part(footer) { display: none }</style>${roundtable()}`);
  const [frame, box] = await Promise.all(['frame', 'composer-box'].map((name) => part(name).boundingBox()));
  expect(frame.y + frame.height - (box.y + box.height)).toBeGreaterThan(10);
});

describe('slots', () => {
  const ACTIONS = `<button slot="message-action" value="report" data-role="Agent">Report</button>
    <button slot="message-action">Pin</button><button slot="message-action" disabled>Off</button>`;

  it('show the page’s content inside the built-in layout, and the default comes back without it', async () => {
    const own = '<h2 slot="header">Top</h2><p slot="empty">Nothing</p><button slot="composer-tool">Dictate</button>';
    await open(roundtable('', AGENTS + own));
    const top = async (locator) => (await locator.boundingBox()).y;
    expect(await top(page.getByText('Top'))).toBeLessThan(await top(part('header')));
    expect(await top(page.getByText('Dictate'))).toBeGreaterThan(await top(part('composer')));
    expect(await page.getByText('Nothing').isVisible()).toBe(true);
    expect(await page.getByText('No messages yet').isVisible()).toBe(false);
    await page.getByText('Nothing').evaluate((element) => element.remove());
    await page.getByText('No messages yet').waitFor();
  });

  it.each([
    ['the built-in layout', ACTIONS],
    ['a layout of the page’s own', `<conversation-panel>${ACTIONS}</conversation-panel>`],
  ])('add entries to a message’s menu in %s, and tell the page which message', async (_, children) => {
    await open(roundtable('', AGENTS + children));
    await page.evaluate(() => {
      window.chosen = [];
      document.addEventListener('message-action', ({ detail }) =>
        window.chosen.push([detail.action, detail.message.text]),
      );
    });
    await say(page, 'Question');
    await replies(page, 1);
    const offered = () => page.getByRole('menuitem', { name: /Report|Pin|Off/ }).allInnerTexts();
    await part('actions').first().click();
    await expect.poll(offered).toEqual(['Pin']);
    await page.getByRole('menuitem', { name: 'Pin' }).click();
    await part('actions').last().click();
    await page.getByRole('menuitem', { name: 'Report' }).click();
    expect(await page.evaluate(() => window.chosen)).toEqual([
      ['Pin', 'Question'],
      ['report', 'Hello.'],
    ]);
  });
});
