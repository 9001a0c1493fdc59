import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { launchBrowser } from '../support/browser.js';
import { AGENTS, MODULE_SCRIPT, replies, roundtable, say, serveWidget } from '../support/widget-site.js';

const PHONE = { viewport: { width: 375, height: 700 }, hasTouch: true };

let browser, site, page;
beforeAll(async () => (browser = await launchBrowser()));
afterAll(() => browser.close());
afterEach(async () => {
  await page.close();
  site.close();
});

async function open(body, { reply, before, ...options } = {}) {
  site = await serveWidget(MODULE_SCRIPT + body, { reply });
  page = await browser.newPage(options);
  await before?.();
  await page.goto(site.url);
  await part('launcher').or(part('composer')).filter({ visible: true }).first().waitFor();
}

const part = (name) => page.locator(`[part~=${name}]`);
const inElement = (use, value) => page.locator('agent-roundtable').evaluate(use, value);
const hasFocus = (locator) => expect.poll(() => locator.evaluate((element) => element.matches(':focus'))).toBe(true);
const launcherName = () => part('launcher').getAttribute('aria-label');

describe('the launcher', () => {
  it('takes no room, opens by keyboard into the composer, and gives the focus back on Escape', async () => {
    await open(`${roundtable('launcher')}<p>Text</p>`);
    await page.evaluate(() => {
      window.toggles = [];
      document.addEventListener('launcher-toggle', ({ detail }) => window.toggles.push(detail.open));
    });
    expect((await page.getByText('Text').boundingBox()).y).toBeLessThan(20);
    expect(await part('composer').isVisible()).toBe(false);
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await hasFocus(part('composer'));
    await page.keyboard.type('A draft');
    await page.keyboard.press('Escape');
    await hasFocus(part('launcher'));
    await page.keyboard.press('Space');
    await hasFocus(part('composer'));
    expect(await part('composer').inputValue()).toBe('A draft');
    expect(await page.evaluate(() => window.toggles)).toEqual([true, false, true]);
  });

  it('Escape closes a menu or a dialog inside the window before the window', async () => {
    await open(roundtable('launcher open'));
    for (const [button, opened] of [
      ['mode', 'menu'],
      ['more', 'menu'],
      ['add-agent', 'dialog'],
    ]) {
      await part(button).click();
      await part(opened).waitFor();
      await page.keyboard.press('Escape');
      await part(opened).waitFor({ state: 'detached' });
      expect(await part('window').isVisible(), button).toBe(true);
    }
  });

  it('counts the replies that end while it is closed, says whose they are, and shows the latest', async () => {
    let finish;
    const reply = async function* () {
      yield 'Line.\n\n'.repeat(30);
      if (!finish) await new Promise((resolve) => (finish = resolve));
      yield 'The end.';
    };
    await open(roundtable('launcher open replies="round"'), { reply });
    await say(page, 'Hello');
    await page.getByText('Line.').first().waitFor();
    await part('close').click();
    expect(await launcherName()).toBe('Open chat');
    finish();
    await expect.poll(launcherName).toBe('Open chat, 3 unread');
    expect(await part('unread').innerText()).toBe('3');
    expect(await page.getByRole('status').allTextContents()).toEqual(['New message from Cedar']);
    await part('launcher').click();
    const gap = (thread) => thread.scrollHeight - thread.clientHeight - thread.scrollTop;
    await expect.poll(() => part('thread').evaluate(gap)).toBeLessThan(2);
    await part('close').click();
    await expect.poll(launcherName).toBe('Open chat');
  });

  it('keeps the count from page to page, and does not count history in a new tab', async () => {
    await open(roundtable('launcher open persist'));
    await say(page, 'Hello');
    await replies(page, 1);
    await part('close').click();
    await inElement(({ store }) => store.nextTurn());
    const reloadClosed = async () => {
      await page.route(site.url, async (route) => {
        const response = await route.fetch();
        await route.fulfill({ response, body: (await response.text()).replace('launcher open', 'launcher') });
      });
      await page.reload();
      await replies(page, 2);
      await part('launcher').waitFor();
    };
    await reloadClosed();
    await expect.poll(launcherName).toBe('Open chat, 1 unread');
    await page.evaluate(() => sessionStorage.clear());
    await reloadClosed();
    await inElement(({ store }) => store.nextTurn());
    await expect.poll(launcherName).toBe('Open chat, 1 unread');
  });

  it('opened by the page, it leaves the focus where it is', async () => {
    await open(`<input aria-label="Own">${roundtable('launcher')}`);
    await page.getByLabel('Own').focus();
    await inElement((element) => void (element.open = true));
    await part('composer').waitFor();
    await hasFocus(page.getByLabel('Own'));
  });

  it('fills a phone’s screen, stays above its keyboard, and frees the page when closed', async () => {
    await open(`<style>::part(window) { width: 20em }</style><button>Own</button>${roundtable('launcher')}`, PHONE);
    await part('launcher').tap();
    await hasFocus(part('close'));
    expect(await part('window').boundingBox()).toEqual({ x: 0, y: 0, width: 375, height: 700 });
    // A keyboard shrinks the visual viewport alone.
    await page.evaluate(() => {
      Object.defineProperty(visualViewport, 'height', { value: 320 });
      visualViewport.dispatchEvent(new Event('resize'));
    });
    const { y, height } = await part('send').boundingBox();
    expect(y + height).toBeLessThan(320);
    await part('window').evaluate((dialog) => dialog.close());
    await expect.poll(launcherName).toBe('Open chat');
    await page.getByText('Own').tap();
  });

  it('leaves a phone’s page usable while the page hides it', async () => {
    await open(`<button>Own</button>${roundtable('launcher open')}`, PHONE);
    await inElement((element) => void (element.hidden = true));
    await page.getByText('Own').tap();
    await inElement((element) => void (element.hidden = false));
    await expect.poll(async () => (await part('window').boundingBox()).width).toBe(375);
  });

  it('stays open when the screen changes size, with the focus where it was', async () => {
    await open(roundtable('launcher open'));
    await part('composer').focus();
    const isModal = () => part('window').evaluate((dialog) => dialog.open && dialog.matches(':modal'));
    await page.setViewportSize(PHONE.viewport);
    await expect.poll(isModal).toBe(true);
    await hasFocus(part('composer'));
    await page.setViewportSize({ width: 1000, height: 700 });
    await expect.poll(isModal).toBe(false);
    await hasFocus(part('composer'));
    await say(page, 'Hello');
    await replies(page, 1);
  });

  it('can be moved, taken away and given back without losing the thread', async () => {
    await open(roundtable('launcher open'));
    await say(page, 'Hello');
    await replies(page, 1);
    await inElement((element) => void document.body.append(element));
    await page.getByText('Hello.', { exact: true }).waitFor();
    await inElement((element) => element.removeAttribute('launcher'));
    await expect.poll(async () => (await part('frame').boundingBox()).width).toBeGreaterThan(1000);
    await inElement((element) => element.setAttribute('launcher', ''));
    await part('window').getByText('Hello.', { exact: true }).waitFor();
  });

  it('holds a layout of the page’s own, and tags with a prefix', async () => {
    const prefix = '<script>document.documentElement.dataset.roundtablePrefix = "acme"</script>';
    const markup =
      roundtable('launcher', `${AGENTS}<conversation-panel></conversation-panel>`) + roundtable('launcher');
    await open(prefix + markup.replace(/<(\/?)(?=agent-|chat-|conversation-)/g, '<$1acme-'));
    for (const index of [1, 0]) {
      await part('launcher').nth(index).press('Enter');
      await hasFocus(part('composer').nth(index));
      await page.keyboard.press('Escape');
    }
  });

  it('stands in the page if its code cannot be loaded', async () => {
    await open(roundtable('launcher'), { before: () => page.route('**/*.launcher.*', (route) => route.abort()) });
    await say(page, 'Hello');
    await replies(page, 1);
  });
});
