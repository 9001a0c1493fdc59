import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { launchFullBrowser } from '../test/support/browser.js';

const ORIGIN = 'http://localhost';
const STEP = 90;
const UPDATES = 40;

const sentence = (n) => `Step ${n} keeps the **main point** in view and calls \`next(${n})\` when it is ready. `;

/** Each kind of reply is an opening and a unit that repeats. */
const REPLIES = {
  paragraphs: ['', (n) => `${sentence(n).repeat(3)}\n\n`],
  fence: ['```js\n', (n) => `const value${n} = compute("item", ${n}); // note\n`],
  'fence in a list': ['1. Run:\n   ```js\n', (n) => `   const value${n} = compute("item", ${n});\n`],
  list: ['', (n) => `- ${sentence(n)}\n`],
  table: ['| No | Name | Note |\n|---|---|---|\n', (n) => `| ${n} | **Item** ${n} | Ready when the last one is |\n`],
  quote: ['', (n) => `> ${sentence(n)}\n>\n`],
  paragraph: ['', sentence],
  'CJK paragraph': ['', (n) => `第${n}步的**结论：**明天一早出发，路上再商量其余的安排。`],
};

function write([opening, unit], length) {
  let text = opening;
  for (let n = 1; text.length < length; n++) text += unit(n);
  return text;
}

/** A page that can import the built renderer as /index.js. */
async function openPage(browser, files) {
  const page = await browser.newPage({ viewport: { width: 720, height: 600 } });
  await page.route('**', (route) => {
    const file = files.find(({ fileName }) => route.request().url() === `${ORIGIN}/${fileName}`);
    return route.fulfill(
      file
        ? { body: file.code, contentType: 'text/javascript' }
        : { body: '<!doctype html>', contentType: 'text/html' },
    );
  });
  await page.goto(ORIGIN);
  return page;
}

/** Runs in the page: a scroller that stays at its end, and the means to stream `text` into it. */
async function setUp(text) {
  const { MarkdownView, markdownStyles } = await import('/index.js');
  document.adoptedStyleSheets = [markdownStyles.styleSheet];
  const scroller = document.createElement('div');
  scroller.style.cssText = 'height:550px;overflow:auto;contain:strict';
  document.body.replaceChildren(scroller);
  const view = new MarkdownView(scroller.appendChild(document.createElement('div')));
  new ResizeObserver(() => (scroller.scrollTop = scroller.scrollHeight)).observe(scroller.firstChild);
  const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  let end = 0;
  window.advance = async (step, times, done = false) => {
    for (let turn = 0; turn < times; turn++) {
      view.update(text.slice(0, (end += step)), done);
      await painted();
    }
  };
}

export default async function markdownBench() {
  const entry = fileURLToPath(new URL('../dist/lib/markdown/index.js', import.meta.url));
  const lib = { entry, formats: ['es'], fileName: () => 'index.js' };
  const [{ output }] = await build({ configFile: false, logLevel: 'silent', build: { write: false, lib } });
  const browser = await launchFullBrowser();
  const rows = [];
  try {
    const page = await openPage(browser, output);
    const session = await page.context().newCDPSession(page);
    await session.send('Performance.enable', { timeDomain: 'threadTicks' });
    const cpuTime = async () =>
      (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value * 1000;
    const advance = async (...steps) => {
      const before = await cpuTime();
      await page.evaluate((given) => window.advance(...given), steps);
      return (await cpuTime()) - before;
    };

    for (const [kind, reply] of Object.entries(REPLIES)) {
      await page.evaluate(setUp, write(reply, 210_000));
      await advance(STEP, UPDATES / 2);
      const early = (await advance(STEP, UPDATES)) / UPDATES;
      await advance(10_000, 19);
      const late = (await advance(STEP, UPDATES)) / UPDATES;

      await page.evaluate(setUp, write(reply, 100_000));
      await advance(10_000, 10);
      const finish = await advance(1000, 1, true);
      rows.push(
        { name: `Markdown ${kind}: an update at 4 kB`, value: early, unit: 'ms' },
        { name: `Markdown ${kind}: an update at 200 kB`, value: late, unit: 'ms', limit: 8 },
        { name: `Markdown ${kind}: finishing 100 kB`, value: finish, unit: 'ms', limit: 50 },
      );
    }
  } finally {
    await browser.close();
  }
  return rows;
}
