/* global React, createRoot, Roundtable */
import { launchFullBrowser } from '../test/support/browser.js';
import { openWithReact, reactBundle } from '../test/support/react-bundle.js';
import { serveWidget } from '../test/support/widget-site.js';

const LENGTH = 1000;
const ROUNDS = 7;
const LIMIT_PERCENT = 20;

/** Runs in the page. Sets `mount()` and `stream()`. */
function prepare({ length, place }) {
  const { createElement: h, useState } = React;
  const answer = (at) => `#${at} ${'Some **words** of an answer. '.repeat(1 + (at % 13))}\n\n- one\n- two`;
  const messages = Array.from({ length }, (_, at) =>
    at % 2 ? { role: 'agent', agentId: 'ada', text: answer(at) } : { role: 'user', text: `#${at} A question?` },
  );
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  async function* respond() {
    for (let token = 0; token < 150; token++) {
      yield { type: 'text', text: token % 25 ? ' some **more** words' : '\n\nAnd' };
      await pause(20);
    }
  }
  function Footer({ message }) {
    const [isPinned, setPinned] = useState(false);
    return h(
      'p',
      { className: 'own' },
      h('button', { onClick: () => setPinned(true) }, isPinned ? 'Pinned' : 'Pin'),
      message.name,
    );
  }
  const Whole = ({ message }) =>
    h(
      'div',
      null,
      h(Roundtable.ChatMarkdown, { text: message.text, streaming: message.status === 'streaming' }),
      h(Footer, { message }),
    );
  const components = { footer: { footer: Footer }, message: { message: Whole } }[place];
  const root = createRoot(document.querySelector('main'));
  let store;

  window.mount = async () => {
    store = Roundtable.createConversationStore({ agents: [{ name: 'Ada' }], messages, adapter: { respond } });
    root.render(h(Roundtable.AgentRoundtable, { store, components, style: { height: 600 } }));
    await pause(600);
    if (!!document.querySelector('.own') !== !!place) throw new Error('The components are not shown.');
  };
  window.stream = () => store.nextTurn().then(() => pause(200));
}

/** The CPU time of the page's main thread, which other work on the machine disturbs less than the clock's. */
async function cpuOf(page, session, action) {
  const now = async () =>
    (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ThreadTime').value;
  const start = await now();
  await page.evaluate(`${action}()`);
  return ((await now()) - start) * 1000;
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export default async function components() {
  const [browser, site, bundle] = await Promise.all([
    launchFullBrowser(),
    serveWidget('<main></main>'),
    reactBundle('production'),
  ]);
  try {
    const places = [undefined, 'footer', 'message'];
    const times = places.map(() => ({ mount: [], stream: [] }));
    for (let round = 0; round < ROUNDS; round++) {
      for (const [index, place] of places.entries()) {
        const page = await openWithReact(browser, site.url, bundle);
        const session = await page.context().newCDPSession(page);
        await session.send('Performance.enable');
        await page.evaluate(prepare, { length: LENGTH, place });
        for (const action of ['mount', 'stream']) times[index][action].push(await cpuOf(page, session, action));
        await page.close();
      }
    }
    return Object.entries({ mount: 'Opening 1,000 messages', stream: 'Streaming after them' }).flatMap(
      ([action, name]) => {
        const [plain, ...others] = times.map((each) => median(each[action]));
        const added = (time, index) => ({
          name: `${name}: a React ${['footer in', 'component as'][index]} every message adds`,
          value: (time / plain - 1) * 100,
          unit: '%',
          limit: LIMIT_PERCENT,
        });
        return [{ name: `${name}: CPU`, value: plain, unit: 'ms' }, ...others.map(added)];
      },
    );
  } finally {
    await browser.close();
    site.close();
  }
}
