import { expect } from 'vitest';

/** What a person does and sees in a page, with the real keyboard and mouse of any of the three browsers. */
export function visitorOf(page) {
  const eventually = (read, ...args) => expect.poll(() => page.evaluate(read, ...args));
  const texts = (selector, text = '') =>
    eventually(
      (selector, text) => window.find(selector, text).map((found) => found.textContent.trim()),
      selector,
      text,
    );
  const sees = (selector, text = '') => texts(selector, text).not.toEqual([]);

  /** Presses the first match by text, or else the last by selector, once it has stopped moving. */
  async function click(selector, text = '') {
    const centre = (selector, text) => {
      const target = window.find(selector, text).at(text ? 0 : -1);
      target?.scrollIntoView({ block: 'nearest' });
      const { x, y, width, height } = target?.getBoundingClientRect() ?? {};
      const [before, now] = [window.lastCentre, (window.lastCentre = [x + width / 2, y + height / 2].map(Math.round))];
      return !!target && String(before) === String(now);
    };
    await eventually(centre, selector, text).toBe(true);
    await page.mouse.click(...(await page.evaluate(() => window.lastCentre.splice(0))));
  }

  async function type(text) {
    await click('textarea:enabled');
    await page.keyboard.type(text);
  }

  return {
    eventually,
    texts,
    sees,
    click,
    type,
    async say(text) {
      await type(text);
      await page.keyboard.press('Enter');
    },
    async choose(opener, item) {
      await click(`[part~=${opener}]`);
      await click('[role^=menuitem]', item);
    },
    untilIdle: () => eventually(() => document.querySelector('agent-roundtable').store.$floor.get().busy).toBe(false),
  };
}
