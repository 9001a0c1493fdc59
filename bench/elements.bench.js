import { launchFullBrowser } from '../test/support/browser.js';
import { MODULE_SCRIPT, serveWidget } from '../test/support/widget-site.js';

const FRAME = 16.7;
const MOUNTS = 1000;
/** What compiled code and caches may still add after a warm-up of the same length. */
const HEAP_NOISE_KB = 200;

/** Runs in the page. The median time from asking for a rotation until it is rendered, laid out and painted. */
async function timeRotation(count) {
  const { createConversationStore } = await import('/dist/agent-roundtable.js');
  const store = createConversationStore({ agents: Array.from({ length: count }, (_, i) => ({ name: `Agent ${i}` })) });
  const widget = Object.assign(document.createElement('agent-roundtable'), { store });
  document.body.append(widget);
  await store.ready;
  const times = [];
  for (let turn = 0; turn < 61; turn++) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    store.handleConversationProgression();
    // A task posted from a frame's callback runs once that frame has been painted.
    await scheduler.postTask(() => {}, { priority: 'user-blocking' });
    times.push(performance.now() - start);
    const shown = widget.shadowRoot.querySelector('agent-list').shadowRoot.querySelector('[aria-pressed=true]').title;
    if (shown !== `Agent ${(turn + 1) % count}`) throw new Error(`After rotation ${turn + 1} the list shows ${shown}.`);
  }
  widget.remove();
  return times.sort((a, b) => a - b)[30];
}

/** Runs in the page. Mounts and drops widgets: in turn one with a store of its own, and one on a store that lives on. */
async function mountMany(count) {
  for (let mount = 0; mount < count; mount++) {
    const widget = Object.assign(document.createElement('agent-roundtable'), { backend: 'demo' });
    if (mount % 2) widget.conversation = 'kept';
    widget.append(...['Ada', 'Brook'].map((name) => Object.assign(document.createElement('chat-agent'), { name })));
    document.body.append(widget);
    await scheduler.postTask(() => {});
    widget.remove();
  }
  // Nano Stores lets go of an atom a second after its last listener.
  await new Promise((resolve) => setTimeout(resolve, 2500));
}

/** Runs in the page before its scripts. */
function trackTimers() {
  const { setTimeout, setInterval, clearTimeout } = window;
  const timers = (window.timers = new Set());
  const track = (id) => timers.add(id) && id;
  window.setTimeout = (callback, delay, ...rest) => {
    const id = track(setTimeout(() => timers.delete(id) && callback(...rest), delay));
    return id;
  };
  window.setInterval = (...parameters) => track(setInterval(...parameters));
  window.clearTimeout = window.clearInterval = (id) => timers.delete(id) && clearTimeout(id);
}

async function heldAfterMounts(page, session) {
  await page.evaluate(mountMany, MOUNTS);
  for (let pass = 0; pass < 3; pass++) await session.send('HeapProfiler.collectGarbage');
  const { jsEventListeners, nodes } = await session.send('Memory.getDOMCounters');
  const { usedSize } = await session.send('Runtime.getHeapUsage');
  return {
    listeners: jsEventListeners,
    nodes,
    heap: usedSize / 1000,
    timers: await page.evaluate(() => window.timers.size),
  };
}

export default async function elements() {
  const [browser, site] = await Promise.all([launchFullBrowser(), serveWidget(MODULE_SCRIPT)]);
  try {
    const page = await browser.newPage();
    await page.addInitScript(trackTimers);
    await page.goto(site.url);
    const rows = [];
    for (const count of [50, 500]) {
      const value = await page.evaluate(timeRotation, count);
      rows.push({ name: `Rotation on screen, ${count} agents`, value, unit: 'ms', limit: FRAME });
    }

    const session = await page.context().newCDPSession(page);
    const before = await heldAfterMounts(page, session);
    const after = await heldAfterMounts(page, session);
    const growth = (key, unit, limit) => ({
      name: `Growth after 1,000 mounts: ${key}`,
      value: after[key] - before[key],
      unit,
      limit,
    });
    return [
      ...rows,
      growth('listeners', '', 0),
      growth('timers', '', 0),
      growth('nodes', '', 0),
      growth('heap', 'kB', HEAP_NOISE_KB),
    ];
  } finally {
    await browser.close();
    site.close();
  }
}
