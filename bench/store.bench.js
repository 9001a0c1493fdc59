import { createConversationStore } from '../dist/lib/entries/store.js';

const WORDS = 'floor usage team seat bill cap plan risk launch growth price churn invoice budget margin trial'.split(
  ' ',
);
let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
const sentence = (length) =>
  Array.from({ length }, () => WORDS[Math.floor(random() * WORDS.length)] + Math.floor(random() * 50)).join(' ');
/** Written beforehand, so that the adapter's own work is not timed. */
const REPLIES = Array.from({ length: 64 }, () => `${sentence(100)}.`);

function storeWith({ agents = 3, messages = 0, ...options }) {
  let count = 0;
  return createConversationStore({
    agents: Array.from({ length: agents }, (_, index) => ({ id: `a${index}`, name: `Agent ${index}`, model: 'm' })),
    messages: Array.from({ length: messages }, (_, index) => ({
      role: index % 2 ? 'agent' : 'user',
      agentId: index % 2 ? 'a0' : undefined,
      text: REPLIES[index % REPLIES.length],
    })),
    prices: { m: { input: 1, output: 2 } },
    adapter: {
      model: 'm',
      async *respond({ task }) {
        count += 1;
        yield {
          type: 'text',
          text: task?.startsWith('Who') ? `Agent ${(count >> 1) % agents}` : REPLIES[count % REPLIES.length],
        };
        yield { type: 'usage', inputTokens: 900, outputTokens: 100 };
      },
    },
    ...options,
  });
}

/** The median time of a turn in each store. The stores take turns, so that the machine's load hits them alike. */
async function medianTurns(stores, take = (store) => store.nextTurn()) {
  const times = stores.map(() => []);
  for (let turn = 0; turn < 600; turn++) {
    for (const [index, store] of stores.entries()) {
      const start = performance.now();
      await take(store);
      if (turn >= 300) times[index].push(performance.now() - start);
    }
  }
  for (const store of stores) {
    const last = store.$messages.get().at(-1);
    if (last.status !== 'complete') throw new Error(`A timed turn failed: ${last.error}`);
  }
  return times.map((list) => list.sort((first, second) => first - second)[list.length >> 1]);
}

async function growthOverTurns() {
  const store = storeWith({});
  const unlisten = store.$messages.listen(() => {});
  async function afterTurns(count) {
    for (let turn = 0; turn < count; turn++) await store.send('Go on');
    // The messages themselves are meant to stay, so they are cleared before the heap is read.
    store.clear();
    await new Promise((resolve) => setImmediate(resolve));
    // Straight after one collection, V8 may still count a whole free page of 256 kB as used.
    for (let pass = 0; pass < 3; pass++) globalThis.gc();
    const timers = process.getActiveResourcesInfo().filter((kind) => kind === 'Timeout').length;
    const atoms = Object.values(store).reduce((sum, member) => sum + (member.lc ?? 0), 0);
    return { heap: process.memoryUsage().heapUsed, timers, listeners: atoms };
  }
  // What does grow is compiled code, most of it in the first few thousand turns.
  const [before, after] = [await afterTurns(4000), await afterTurns(10_000)];
  unlisten();
  return [
    {
      name: 'Heap growth for each 1,000 of 10,000 turns',
      value: (after.heap - before.heap) / 10_000,
      unit: 'kB',
      limit: 50,
    },
    { name: 'Timers left', value: after.timers, unit: '', limit: 0 },
    { name: 'Listeners gained', value: after.listeners - before.listeners, unit: '', limit: 0 },
  ];
}

export default async function () {
  const growth = await growthOverTurns();
  const [few, many] = await medianTurns([storeWith({}), storeWith({ agents: 500 })]);

  const grown = storeWith({});
  for (let turn = 0; turn < 10_000; turn++) await grown.nextTurn();
  const [short, long, lived] = await medianTurns([
    storeWith({ messages: 1000 }),
    storeWith({ messages: 10_000 }),
    grown,
  ]);

  const modes = ['handoff', 'moderated'];
  const inRun = await medianTurns(
    modes.map((mode) => storeWith({ messages: 10_000, mode })),
    async (store) => {
      const { reason } = await store.run({ turns: 1, maxCost: 1 });
      if (reason !== 'turns') throw new Error(`A timed run ended early: ${reason}.`);
    },
  );
  return [
    { name: 'A whole turn, 3 agents', value: few, unit: 'ms', limit: 1 },
    { name: 'A whole turn, 500 agents', value: many, unit: 'ms', limit: 1 },
    { name: 'A turn at 10,000 given messages, against 1,000', value: long / short, unit: '×', limit: 2 },
    { name: 'A turn after 10,000 turns, against 1,000 messages', value: lived / short, unit: '×', limit: 2 },
    ...modes.map((mode, index) => ({
      name: `A ${mode} turn of a run at 10,000 messages, with health and cost`,
      value: inRun[index],
      unit: 'ms',
      limit: 1,
    })),
    ...growth,
  ];
}
