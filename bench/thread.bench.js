/* global store, step, thread, inView */
import { setTimeout as sleep } from 'node:timers/promises';
import { launchFullBrowser } from '../test/support/browser.js';
import { showThread, THREAD_PAGE } from '../test/support/thread-page.js';
import { traceTasks } from '../test/support/trace-tasks.js';
import { serveWidget } from '../test/support/widget-site.js';

const LONG_TASK = 50;
const FRAME = 16.7;
const LENGTH = 10_000;
const WORDS = 'One long paragraph with **bold words**, some `code` and no line break at all. ';
const CJK = '这是一个很长的段落，里面有**加粗的文字**和`代码`。これは**「青」**です。한국어 문장도 있습니다. ';

/** Runs in the page. Scrolls up by `distance` a frame, and returns the most rows that there ever were. */
async function scrollBack({ distance, frames }) {
  let rows = 0;
  for (let frame = 0; frame < frames && inView()[0] !== 0; frame++) {
    thread.scrollTop -= distance;
    await new Promise(requestAnimationFrame);
    rows = Math.max(rows, thread.querySelectorAll('[part~=message]').length);
  }
  return { rows, first: inView()[0] };
}

/** Runs in the page. Streams `text` over about four seconds, and returns the mean time between redraws. */
async function stream(text) {
  const turn = store.nextTurn();
  let redraws = 0;
  new MutationObserver(() => redraws++).observe(thread, { subtree: true, childList: true, characterData: true });
  const start = performance.now();
  const size = Math.ceil(text.length / 800);
  for (let at = 0; at < text.length; at += size) {
    step(text.slice(at, at + size));
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
  const gap = (performance.now() - start) / redraws;
  step(' Finished');
  step();
  await turn;
  await new Promise((resolve) => setTimeout(resolve, 250));
  if (!thread.textContent.includes('Finished')) throw new Error('The end of the reply is not shown.');
  return gap;
}

async function scrolling(page) {
  const near = await traceTasks(page, () => page.evaluate(scrollBack, { distance: 300, frames: 300 }));
  const whole = await traceTasks(page, () => page.evaluate(scrollBack, { distance: 3000, frames: 3000 }));
  if (whole.result.first !== 0) throw new Error('Scrolling back never reached the first message.');
  const name = 'Scrolling back in 10,000 messages';
  return [
    { name: `${name}, 300 px a frame: longest task`, value: near.longest, unit: 'ms', limit: LONG_TASK },
    { name: `${name}, all the way: longest task`, value: whole.longest, unit: 'ms', limit: LONG_TASK },
    { name: `${name}: most rows`, value: Math.max(near.result.rows, whole.result.rows), unit: '', limit: 120 },
  ];
}

async function typing(page) {
  const text = 'Typing stays quick however long the thread has become. '.repeat(2);
  await page.evaluate((count) => store.loadEarlier(count), LENGTH);
  await page.locator('textarea').focus();
  const { total } = await traceTasks(page, () => page.keyboard.type(text, { delay: 30 }));
  await page.locator('textarea').blur();
  await sleep(1500);
  const idle = await traceTasks(page, () => sleep(2000));
  return [
    { name: 'Typing in 10,000 messages: CPU a key', value: total / text.length, unit: 'ms', limit: FRAME / 2 },
    { name: 'Idle with 10,000 messages: CPU a second', value: idle.total / 2, unit: 'ms', limit: 2 },
  ];
}

const streaming = (name, text) => async (page) => {
  const { result, total, longest } = await traceTasks(page, () => page.evaluate(stream, text));
  return [
    { name: `${name}: CPU`, value: total, unit: 'ms' },
    { name: `${name}: longest task`, value: longest, unit: 'ms', limit: LONG_TASK },
    { name: `${name}: time between redraws`, value: result, unit: 'ms', limit: 50 },
  ];
};

const repeatTo = (length, text) => text.repeat(Math.ceil(length / text.length));

const SCENARIOS = [
  [LENGTH, scrolling],
  [LENGTH, typing],
  [2, streaming('Streaming one 200 kB paragraph', repeatTo(200_000, WORDS))],
  [2, streaming('Streaming 20,000 CJK characters', repeatTo(20_000, `${CJK.repeat(4)}\n\n`))],
];

export default async function threadBench() {
  const [browser, site] = await Promise.all([launchFullBrowser(), serveWidget(THREAD_PAGE)]);
  try {
    const rows = [];
    for (const [length, scenario] of SCENARIOS) {
      const page = await browser.newPage();
      await page.goto(site.url);
      await page.evaluate(showThread, length);
      rows.push(...(await scenario(page)));
      await page.close();
    }
    return rows;
  } finally {
    await browser.close();
    site.close();
  }
}
