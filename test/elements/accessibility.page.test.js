/* global store */
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { launchBrowser } from '../support/browser.js';
import { THREAD_PAGE } from '../support/thread-page.js';
import { serveWidget } from '../support/widget-site.js';

const VIEWPORT = '<meta name="viewport" content="width=device-width, initial-scale=1">';
const BODY = `${VIEWPORT}${THREAD_PAGE}<agent-roundtable style="position: fixed; inset: 0"></agent-roundtable>`;

let browser, site;
beforeAll(async () => ([browser, site] = await Promise.all([launchBrowser(), serveWidget(BODY)])));
afterAll(() => browser.close().then(site.close));

/** A widget that fills the window. Its agents answer at once, except to “Slowly”, which they never finish. */
async function open({ agents = 3, messages = 0, fontSize = '', dir = 'ltr', ...options } = {}) {
  const page = await browser.newPage({ viewport: { width: 800, height: 600 }, ...options });
  onTestFinished(() => page.close());
  await page.goto(site.url);
  await page.evaluate(
    ({ agents, messages, fontSize, dir }) => {
      Object.assign(document.documentElement, { dir }).style.fontSize = fontSize;
      async function* respond({ messages }) {
        yield { type: 'text', text: 'See [this](/page):\n\n```js\nlet a;\n```' };
        if (messages.some(({ text }) => text === 'Slowly')) await new Promise(() => {});
      }
      window.store = document.querySelector('agent-roundtable').store = window.createConversationStore({
        adapter: { respond },
        agents: Array.from({ length: agents }, (_, index) => ({ id: `${index + 1}`, name: `Agent ${index + 1}` })),
        messages: Array.from({ length: messages }, (_, index) => ({ role: 'user', text: `Message ${index}` })),
      });
    },
    { agents, messages, fontSize, dir },
  );
  await page.getByText('Agent 1').first().waitFor();
  return page;
}

/** The name of what has the focus, and whether it is ringed, large enough and on top. */
function focusOf(page) {
  return page.evaluate(() => {
    let element = document.activeElement;
    while (element.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
    const { x, y, width, height } = element.getBoundingClientRect();
    const ring = getComputedStyle(element.closest('[part=composer-box]:has(textarea:focus)') ?? element);
    return {
      name: (element.ariaLabel ?? element.innerText).replace(/\s+/g, ' ').trim(),
      isRinged: ring.outlineStyle !== 'none',
      isLarge: element.matches('a') || Math.min(width, height) >= 24,
      isOnTop: element.contains(element.getRootNode().elementFromPoint(x + width / 2, y + height / 2)),
    };
  });
}

/** Presses a key, checks that the focus can be seen, and gives its name. */
async function go(page, key) {
  await page.keyboard.press(key);
  await expect.poll(() => focusOf(page)).toMatchObject({ isRinged: true, isLarge: true, isOnTop: true });
  return (await focusOf(page)).name;
}

const isInWindow = (locator) =>
  locator.evaluate((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
  });

describe('by keyboard', () => {
  it.each([
    ['a desktop', {}],
    ['320 px in forced colours', { viewport: { width: 320, height: 600 }, forcedColors: 'active' }],
  ])('Tab visits every control in reading order, each ringed, uncovered and 24 px or more, on %s', async (_, look) => {
    const page = await open(look);
    await page.evaluate(() => store.send('Hello'));
    await page.getByRole('button', { name: 'Copy' }).nth(1).waitFor();
    const stops = [];
    while (stops.at(-1) !== 'More' && stops.length < 25) stops.push(await go(page, 'Tab'));
    expect(stops).toEqual([
      ...['A2 Agent 2 next', 'Options for Agent 2', 'Add an agent', 'Chat mode: Round robin'],
      ...['Conversation', 'Actions', 'Actions', 'this', 'Copy', 'let a;', 'Copy', 'Regenerate'],
      ...['Add to the message', 'Message', 'Let them go on', 'Next turn', 'More'],
    ]);
  });

  it('a thread of 10,000 messages is passed in one step, in both directions', async () => {
    const page = await open({ messages: 10_000 });
    await page.getByText('Message 9999').waitFor();
    await page.locator('[part=mode]').focus();
    expect(await go(page, 'Tab')).toBe('Jump past the messages');
    expect(await go(page, 'Enter')).toBe('Message');
    await go(page, 'Shift+Tab');
    expect(await go(page, 'Shift+Tab')).toBe('Jump past the messages');
    expect(await go(page, 'Enter')).toBe('Conversation');
    await go(page, 'Shift+Tab');
    expect(await go(page, 'Shift+Tab')).toBe('Chat mode: Round robin');
  });

  it('muting or removing the next agent says whose turn it is', async () => {
    const page = await open();
    const status = page.locator('.announcer p').last();
    await page.getByRole('button', { name: 'Options for Agent 1' }).press('Enter');
    await page.getByRole('menuitem', { name: 'Mute' }).press('Enter');
    expect(await status.textContent()).toBe('Next: Agent 2');
    await page.getByRole('button', { name: 'Options for Agent 2' }).press('Enter');
    await page.getByRole('menuitem', { name: 'Remove' }).press('Enter');
    await page.getByRole('button', { name: 'Remove' }).press('Enter');
    expect(await status.textContent()).toBe('Next: Agent 3');
  });
});

describe('in a small space', () => {
  it.each(['ltr', 'rtl'])('the agent list scrolls by whole chips, %s', async (dir) => {
    const page = await open({ agents: 12, dir, viewport: { width: 320, height: 600 } });
    const cutChips = () =>
      page.getByRole('toolbar').evaluate((list) => {
        const { left, right } = list.getBoundingClientRect();
        const start = list.matches(':dir(rtl)') ? right : left;
        return [...list.children].flatMap((chip) => {
          const box = chip.getBoundingClientRect();
          const isHiddenLead = chip.dataset.status && (box.left < left || box.right > right);
          return isHiddenLead || (box.left < start - 1 && box.right > start + 1) ? chip.dataset.id : [];
        });
      });
    for (const id of ['5', '12', '8', '1']) {
      await page.evaluate((id) => store.toggleAgent(id), id);
      await expect.poll(cutChips).toEqual([]);
    }
  });

  it('no field makes a phone zoom, and the composer stays in view above its keyboard', async () => {
    const phone = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };
    const page = await open({ ...phone, agents: 12, messages: 30, fontSize: '10px' });
    const sizes = [];
    const measure = async (scope) => {
      const fields = page.locator(scope).locator('input, textarea, select');
      await fields.first().focus();
      sizes.push(...(await fields.evaluateAll((all) => all.map((field) => getComputedStyle(field).fontSize))));
      await page.keyboard.press('Escape');
    };
    await measure('[part=composer-box]');
    await page.locator('[part=add-agent]').tap();
    await measure('dialog');
    for (const [part, name, scope] of [
      ['more', 'Search', '[role=search]'],
      ['run-menu', 'Run with limits', 'dialog'],
      ['run-menu', 'Summarise', 'dialog'],
      ['actions', 'Edit', 'dialog'],
    ]) {
      await page.locator(`[part~=${part}]`).last().tap();
      await page.getByRole('menuitem', { name }).tap();
      await measure(scope);
    }
    expect(sizes).toEqual(Array(13).fill('16px'));

    await page.setViewportSize({ width: 375, height: 320 });
    await page.locator('[part=composer]').fill('A line\n'.repeat(20));
    for (const part of ['composer', 'send'])
      await expect.poll(() => isInWindow(page.locator(`[part~=${part}]`))).toBe(true);
    expect(await page.locator('meta[name=viewport]').evaluateAll((tags) => tags.map((tag) => tag.outerHTML))).toEqual([
      VIEWPORT,
    ]);
  });

  it('with text at 200% the thread keeps some room, and Stop can be scrolled to', async () => {
    const page = await open({ viewport: { width: 320, height: 600 }, fontSize: '200%' });
    await page.evaluate(() => void store.send('Slowly').catch(() => {}));
    await page.locator('[part=stop]').waitFor();
    await page.locator('[part=composer]').fill('A line\n'.repeat(20));
    expect((await page.getByRole('log').boundingBox()).height).toBeGreaterThan(60);
    await page.locator('[part=composer]').evaluate((field) => field.blur());
    await page.mouse.move(4, 590);
    await page.mouse.wheel(0, 1000);
    await expect.poll(() => isInWindow(page.locator('[part=stop]'))).toBe(true);
  });
});

it('a mode of the page’s own can have a chair', async () => {
  const page = await open();
  await page.addScriptTag({
    type: 'module',
    content: `import { registerChatMode } from '/dist/agent-roundtable.js';
      registerChatMode({ name: 'jury', chaired: true, handleConversationProgression: () => ({ toEnable: [], toDisable: [] }) });
      store.setChatMode('jury');`,
  });
  await expect.poll(() => page.locator('[part=agent-status]').allTextContents()).toEqual(['sums up', '', '']);
});

it('in forced colours a run’s progress and the Stop sign are still drawn', async () => {
  const page = await open({ forcedColors: 'active' });
  await page.evaluate(() => {
    void store.send('Slowly');
    void store.run({ turns: 2 });
  });
  const styleOf = (selector, name, pseudo) =>
    page
      .locator(selector)
      .evaluate((element, [name, pseudo]) => getComputedStyle(element, pseudo)[name], [name, pseudo]);
  expect(await styleOf('progress', 'outlineStyle')).toBe('solid');
  expect(await styleOf('[part=stop] svg', 'fill')).toBe(await styleOf('[part=stop]', 'color'));
});

it.each([
  ['no-preference', 1],
  ['reduce', 0],
])('with reduced motion set to %s, %i of the elements is animated', async (reducedMotion, count) => {
  const page = await open({ reducedMotion });
  await page.locator('agent-roundtable').evaluate((element) => Object.assign(element, { launcher: true, open: true }));
  await page.locator('[part=window] [part=composer]').waitFor();
  await page.evaluate(() => void store.send('Slowly'));
  await page.getByRole('button', { name: 'Copy' }).waitFor();
  const styles = await page
    .locator('agent-roundtable *')
    .evaluateAll((all) =>
      all
        .flatMap((element) => [undefined, '::before', '::after'].map((pseudo) => getComputedStyle(element, pseudo)))
        .map(
          ({ animationName, transitionDuration, scrollBehavior }) =>
            `${animationName} ${transitionDuration} ${scrollBehavior}`,
        ),
    );
  expect(styles.filter((style) => style !== 'none 0s auto')).toHaveLength(count);
});
