import axe from 'axe-core';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { openPage, startExample } from '../support/backend-page.js';
import { launchBrowser } from '../support/browser.js';

let browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

it('the article shows a debate with its phases, sides and verdict, and reads well on a phone', async () => {
  const page = await openPage(browser, await startExample('article'));
  await page.setViewportSize({ width: 320, height: 600 });
  await page.locator('[part~=decision]').getByText('Ada left the question of fairness unanswered.').first().waitFor();
  const texts = (part) => page.locator(`[part~=${part}]`).allInnerTexts();
  expect((await texts('round')).slice(0, 3)).toEqual(['Opening', 'Rebuttal', 'Closing']);
  expect((await texts('side')).slice(0, 2)).toEqual(['for', 'against']);
  expect(await texts('decision-choice')).toEqual([expect.stringMatching(/^for$/i)]);
  expect(await page.evaluate(() => [scrollY, document.documentElement.scrollWidth])).toEqual([0, 320]);

  await page.evaluate(axe.source);
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate(() => window.axe.run());
    expect(violations.map(({ id, nodes }) => [id, nodes.map((node) => node.html)])).toEqual([]);
  }
});
