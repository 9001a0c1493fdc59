/* global React, createRoot, Dialog, Roundtable, h, store, show, step, Theme, Counter */
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { launchBrowser } from '../support/browser.js';
import { openWithReact, reactBundle } from '../support/react-bundle.js';
import { serveWidget } from '../support/widget-site.js';

const STYLE = '<style>.card { color: rgb(200, 0, 0) } agent-roundtable { height: 500px }</style>';

let browser, site, bundle, page;

beforeAll(async () => {
  [browser, site, bundle] = await Promise.all([launchBrowser(), serveWidget(`${STYLE}<main></main>`), reactBundle()]);
});
afterAll(() => browser.close().then(site.close));
afterEach(() => page.close());

/** The backend waits: `step(event)` sends one, and `step()` ends the request. */
beforeEach(async () => {
  page = await openWithReact(browser, site.url, bundle);
  await page.evaluate(() => {
    let feed;
    const events = new ReadableStream({ start: (controller) => (feed = controller) }).getReader();
    async function* respond() {
      for (let next; (next = (await events.read()).value);)
        yield typeof next === 'string' ? { type: 'text', text: next } : next;
    }
    const root = createRoot(document.querySelector('main'));
    Object.assign(window, {
      h: React.createElement,
      Theme: React.createContext('none'),
      step: (...all) => all.forEach((next) => feed.enqueue(next)),
      show: (tree) => root.render(h(React.StrictMode, null, tree)),
      storeOf(length, options) {
        const messages = Array.from({ length }, (_, at) => ({ role: at % 2 ? 'agent' : 'user', text: `Number ${at}` }));
        return (window.store = Roundtable.createConversationStore({
          agents: [{ name: 'Ada' }, { name: 'Brook' }],
          adapter: { respond },
          messages,
          ...options,
        }));
      },
      Counter({ label }) {
        const [count, setCount] = React.useState(0);
        return h(
          'button',
          { className: 'card', onClick: () => setCount(count + 1) },
          `${label} ${React.useContext(Theme)} ${count}`,
        );
      },
    });
  });
});

const cards = () => page.locator('.card:visible').allInnerTexts();
const steps = (...events) => page.evaluate((events) => step(...events), events);

describe('React components in the thread', () => {
  it('show a tool’s result, a data part and a footer, with the page’s CSS and context, and keep their state as a reply streams', async () => {
    await page.evaluate(() => {
      const tools = [{ name: 'weather', description: 'Looks.', needsApproval: false, run: () => 'Rain' }];
      window.storeOf(0, { tools });
      const Weather = ({ call }) => h(Counter, { label: call.output });
      const Chart = ({ data }) => h(Counter, { label: data.total.toFixed() });
      const Footer = ({ message }) => h(Counter, { label: message.status });
      window.draw = (theme) => {
        const footer = { component: Footer, when: ({ message }) => message.role === 'agent' };
        const components = { tools: { weather: Weather }, parts: { chart: Chart }, footer };
        show(h(Theme, { value: theme }, h(Roundtable.AgentRoundtable, { store, components })));
      };
      window.draw('light');
      void store.send('Hello');
    });
    const chart = (data) => ({ type: 'data', name: 'chart', id: 'one', data });
    await steps(
      { type: 'tool', id: 'call', name: 'weather', state: 'running', input: {} },
      null,
      chart({ total: 1 }),
      'So',
    );
    await expect.poll(async () => (await cards()).sort()).toEqual(['1 light 0', 'Rain light 0', 'streaming light 0']);
    for (const label of ['1', 'Rain', 'streaming']) await page.getByRole('button', { name: `${label} light` }).click();

    await steps(chart({ total: 2 }), ' it goes.', { type: 'data', name: 'constructor', data: 1 }, null);
    await page.evaluate(() => window.draw('dark'));
    await expect.poll(async () => (await cards()).sort()).toEqual(['2 dark 1', 'Rain dark 1', 'complete dark 1']);
    expect(await page.evaluate(() => getComputedStyle(document.querySelector('.card')).color)).toBe('rgb(200, 0, 0)');

    // One that throws at what the model wrote shows nothing, and the rest goes on.
    await page.evaluate(() => void store.send('Again'));
    await steps(chart({}), 'Still here.', null);
    await page.getByText('Still here.', { exact: true }).waitFor();
    await expect.poll(cards).toHaveLength(4);
    await page.evaluate(() => store.clear());
    await expect.poll(() => page.locator('[data-roundtable-component]').count()).toBe(0);
  });

  it('keep what the person did in them through 1,000 messages of scrolling, while the others are let go', async () => {
    await page.evaluate(() => {
      const footer = ({ message }) => h(Counter, { label: message.text });
      show(
        h(
          Roundtable.AgentRoundtable,
          { store: window.storeOf(1000) },
          h(Roundtable.ConversationPanel, { components: { footer }, style: { height: 500 } }),
        ),
      );
    });
    await page.getByRole('button', { name: 'Number 999 none 0' }).click();
    await page.locator('[role=log]').evaluate(async (thread) => {
      for (let frame = 0; frame < 100; frame++) {
        thread.scrollTop -= 700;
        await new Promise(requestAnimationFrame);
      }
      thread.scrollTop = 0;
    });
    await page.getByRole('button', { name: 'Number 0 none 0' }).waitFor();
    expect(await page.getByText('Number 999 none').isVisible()).toBe(false);
    expect(await page.locator('.card').count()).toBeLessThanOrEqual(421);
    await page.locator('[role=log]').press('End');
    await page.getByRole('button', { name: 'Number 999 none 1' }).waitFor();
  });

  it('stand in for whole messages, grow with a reply, and leave an approval and Retry to the panel', async () => {
    await page.evaluate(() => {
      window.storeOf(1000, { tools: [{ name: 'pay', description: 'Pays.', run: () => 'Paid' }] });
      const message = ({ message: { text, status } }) =>
        h(
          'div',
          { className: 'own' },
          h(Roundtable.ChatMarkdown, { text, streaming: status === 'streaming' }),
          h('input', { onKeyDown: ({ key }) => (window.key = key) }),
        );
      show(h(Roundtable.AgentRoundtable, { store, components: { message } }));
    });
    await page.getByText('Number 999').waitFor();
    expect(await page.locator('.own').count()).toBeLessThan(40);
    expect(await page.locator('[part=author]').count()).toBe(0);

    await page.evaluate(() => void store.send('Hello'));
    await steps('A **bold');
    await page.locator('.own:has-text("bold") input').press('x');
    await steps(' plan**.', { type: 'tool', id: 'call', name: 'pay', state: 'running', input: {} }, null);
    await page.locator('.own strong', { hasText: 'bold plan' }).waitFor();
    expect(await page.locator('input:focus').inputValue()).toBe('x');
    expect(await page.evaluate(() => window.key)).toBe('x');
    await page.getByRole('button', { name: 'Approve' }).click();
    await page.evaluate(() => store.stop());
    await page.getByRole('button', { name: 'Retry' }).waitFor();
  });
});

describe('inside a Radix dialog', () => {
  beforeEach(async () => {
    await page.evaluate(() => {
      const chat = h(Roundtable.AgentRoundtable, { store: window.storeOf(10) });
      const content = h(
        Dialog.Content,
        { 'aria-describedby': undefined },
        h(Dialog.Title, null, 'Help'),
        chat,
        h(Dialog.Close, null, 'Done'),
      );
      show(h(Dialog.Root, { defaultOpen: true }, h(Dialog.Portal, null, h(Dialog.Overlay, null, content))));
    });
    await page.getByText('Number 9').waitFor();
  });

  const focused = () =>
    page.evaluate(() => {
      let element = document.activeElement;
      while (element.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
      return element.part[0] ?? element.textContent;
    });

  it.each(['Tab', 'Shift+Tab'])('%s goes through the chat and comes round again', async (key) => {
    await page.getByText('Done').focus();
    const stops = [];
    while (stops.at(-1) !== 'Done' && stops.length < 60) stops.push(await page.keyboard.press(key).then(focused));
    const inOrder = key === 'Tab' ? stops : stops.toReversed();
    const landmarks = ['agent', 'mode', 'thread', 'composer'];
    expect(inOrder.filter((stop) => landmarks.includes(stop))).toEqual(landmarks);
    expect(stops.at(-1)).toBe('Done');
  });

  it('Escape closes what is open in the chat, and only then the dialog', async () => {
    const openers = [
      ['[role=menu]', () => page.locator('[part=mode]').click()],
      ['dialog[open]', () => page.getByRole('button', { name: 'Add an agent' }).click()],
      ['[role=listbox]', () => page.locator('textarea').pressSequentially('@')],
    ];
    for (const [selector, open] of openers) {
      await open();
      await page.locator(selector).waitFor();
      await page.keyboard.press('Escape');
      await page.locator(selector).waitFor({ state: 'hidden' });
      expect(await page.getByText('Done').isVisible()).toBe(true);
    }
    await page.keyboard.press('Escape');
    await page.getByText('Done').waitFor({ state: 'detached' });
  });

  it('the wheel scrolls the thread', async () => {
    const top = () => page.locator('[role=log]').evaluate(({ scrollTop }) => scrollTop);
    await expect.poll(top).toBeGreaterThan(0);
    await page.locator('[role=log]').hover();
    await page.mouse.wheel(0, -2000);
    await expect.poll(top).toBe(0);
  });
});
