import { afterAll, beforeAll, expect, it } from 'vitest';
import { openPage, settledReplies, startExample } from '../support/backend-page.js';
import { launchBrowser } from '../support/browser.js';
import { say } from '../support/widget-site.js';

let browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

it('the extension example adds a backend, a part, a fence and a mode whose setting outlasts a reload', async () => {
  const page = await openPage(browser, await startExample('extension'));
  const speakersAfter = async (count) => {
    await say(page, 'Which colours?');
    return (await settledReplies(page, count)).map(({ name }) => name);
  };
  for (const count of [1, 2]) await speakersAfter(count);
  expect(await speakersAfter(3)).toEqual(['Ada', 'Ada', 'Brook']);
  await page.getByText('Brook here. I have read the gauge').first().waitFor();

  await page.evaluate(() => document.querySelector('agent-roundtable').store.setModeSettings({ turns: 1 }));
  await page.locator('[part~=save]', { hasText: 'Saved' }).waitFor();
  await page.reload();
  await expect.poll(() => page.locator('confidence-gauge').allTextContents()).toEqual(Array(3).fill(' 90% sure'));
  await expect.poll(() => page.locator('colour-palette span').count()).toBe(9);
  expect((await speakersAfter(4)).at(-1)).toBe('Ada');
  expect(await page.locator('[part~=notice]').count()).toBe(0);
});
