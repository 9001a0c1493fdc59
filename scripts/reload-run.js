// Reloads and closes tabs at random moments while two of them keep a stored conversation going, then checks the thread.
// npm run build && node scripts/reload-run.js [interruptions] [seed]
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { launchOnIntranet, onIntranet, openTab, reload } from '../test/support/storage-site.js';
import { AGENTS, MODULE_SCRIPT, serveWidget } from '../test/support/widget-site.js';

const ROTATION = ['atlas', 'birch', 'cedar'];
const WORDS = 6;
const LONGEST_WAIT_MS = 250;

function seededRandom(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** Runs in a page. Asks for one turn after another, and tells the script of each request and announcement. */
function keepTalking({ words, name }) {
  const { store, tell } = window;
  const respond = async function* (turn) {
    await tell('requested', turn.id);
    for (let word = 0; word < words; word++) {
      yield { type: 'text', text: `${turn.id} ` };
      await new Promise((resolve) => setTimeout(resolve, 8));
    }
  };
  store().configure({ adapter: { respond } });
  store().subscribeToAgentUpdates(({ status, turnId }) => status === 'complete' && tell('announced', turnId));
  window.talking = (async () => {
    for (let step = 0; !window.isDone; step++) {
      // A message that waited behind an interrupted reply is held until the person sends it.
      const held = store()
        .$waiting.get()
        .find(({ waitsFor }) => waitsFor === 'person');
      if (store().$floor.get().unfinished.length > 0) await store().retry();
      else if (held) await store().sendWaiting(held.id);
      else if (step % 3 === 0) await store().send(`${name}.${step}`);
      else await store().nextTurn();
      await new Promise((resolve) => setTimeout(resolve, 5));
    }
  })();
}

function findFaults(messages, { requested, announced, errors }) {
  const replies = messages.filter(({ role, status }) => role === 'agent' && status === 'complete');
  const turnIds = replies.map(({ turnId }) => turnId);
  const questions = messages.filter(({ role }) => role === 'user').map(({ text }) => text);
  const repeated = (values) => values.filter((value, index) => values.indexOf(value) !== index);
  const previous = (index) => ROTATION.indexOf(replies[index - 1]?.agentId);
  return {
    lost: [...new Set(announced)].filter((turnId) => !turnIds.includes(turnId)),
    doubled: [...repeated(turnIds), ...repeated(requested), ...repeated(questions)],
    outOfTurn: replies.filter(({ agentId }, index) => agentId !== ROTATION[(previous(index) + 1) % ROTATION.length]),
    cutShort: replies.filter(({ text, turnId }) => text.trim() !== `${turnId} `.repeat(WORDS).trim()),
    errors,
  };
}

export async function reloadRun(browser, interruptions, seed) {
  const random = seededRandom(seed);
  const site = await serveWidget(`${MODULE_SCRIPT}<agent-roundtable persist="run">${AGENTS}</agent-roundtable>`);
  const context = await browser.newContext();
  const heard = { requested: [], announced: [], errors: [] };
  const open = () => openTab(context, onIntranet(site.url));
  let visits = 0;
  const talk = (page) => page.evaluate(keepTalking, { words: WORDS, name: `Visit ${visits++}` });
  try {
    await context.exposeFunction('tell', (kind, turnId) => void heard[kind].push(turnId));
    context.on('weberror', (event) => heard.errors.push(event.error().message));
    const tabs = [await open(), await open()];
    await Promise.all(tabs.map(talk));
    for (let count = 0; count < interruptions; count++) {
      await sleep(random() * LONGEST_WAIT_MS);
      const chosen = [[0], [1], [0, 1]][Math.floor(random() * 3)];
      const closes = random() < 0.5;
      const interrupt = async (index) => {
        if (closes) tabs[index] = await tabs[index].close().then(open);
        else await reload(tabs[index]);
        await talk(tabs[index]);
      };
      await Promise.all(chosen.map(interrupt));
    }
    // On a busy machine no turn may have had the time to end so far.
    while (heard.announced.length === 0) await tabs[0].waitForTimeout(25);
    await Promise.all(tabs.map((page) => page.evaluate(() => ((window.isDone = true), window.talking))));
    await Promise.all(tabs.map((page) => page.close()));

    const page = await open();
    const { messages, notices } = await page.evaluate(async () => {
      await window.store().loadEarlier(Infinity);
      return { messages: window.store().$messages.get(), notices: window.store().$notices.get() };
    });
    const completed = new Set(messages.filter(({ status }) => status === 'complete').map(({ turnId }) => turnId));
    return {
      announced: new Set(heard.announced).size,
      interrupted: heard.requested.filter((turnId) => !completed.has(turnId)).length,
      faults: { ...findFaults(messages, heard), notices },
    };
  } finally {
    await context.close();
    site.close();
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [interruptions = 200, seed = 1] = process.argv.slice(2).map(Number);
  const browser = await launchOnIntranet();
  const result = await reloadRun(browser, interruptions, seed).finally(() => browser.close());
  console.log(`${interruptions} reloads and closes with seed ${seed}:`);
  console.dir(result, { depth: null });
  process.exitCode = Object.values(result.faults).flat().length > 0 ? 1 : 0;
}
