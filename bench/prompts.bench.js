// How much of each prompt real model servers have to evaluate, with three agents over 120 turns.
import { openAIAdapter } from '../dist/lib/entries/adapters.js';
import { createConversationStore } from '../dist/lib/entries/store.js';
import { llamaServer, ollama, startLlamaServer, startOllama } from '../test/live/servers.js';

const TURNS = 120;
/** For the tiny model a token is a byte, so this is the 4,096 tokens that Ollama gives a model by default. */
const SMALL_CONTEXT = 4096;
/** About 45 of these messages, in a context that they never fill. */
const BUDGET = { historyTokens: 1500, context: 8192 };
const MODEL = ['reciter', 'I would keep the floor, cap the bill, and look at churn again after the trial ends.'];
const AGENTS = [
  { name: 'Ada', instructions: 'Argue for the plan, in three sentences.' },
  { name: 'Brook', instructions: 'Find what could go wrong with it.' },
  { name: 'Cyrus', instructions: 'Weigh both sides, and ask for figures.' },
];
const WORDS = 'floor usage team seat bill cap plan risk launch growth price churn invoice budget'.split(' ');

/** The model always says the same, so each round opens with other words: no stretch of a prompt matches by chance. */
function question(round) {
  const words = Array.from({ length: 10 }, (_, place) => WORDS[((round + 1) * (place + 3)) % WORDS.length]);
  return `Point ${round + 1}: ${words.join(' ')}?`;
}

/** Each starts a server with that many caches, and has `prompts` filled as it evaluates them. */
const SERVERS = {
  'llama-server': {
    isInstalled: llamaServer,
    maxCaches: Infinity,
    async start({ context, caches }, prompts) {
      // Besides its slot it keeps earlier prompts in memory, unless told not to.
      const server = await startLlamaServer({
        context,
        model: MODEL,
        extraFlags: caches > 1 ? [] : ['--cache-ram', '0'],
      });
      const onUsage = ({ inputTokens, cachedTokens = 0 }) =>
        prompts.push({ tokens: inputTokens, reused: cachedTokens });
      return { ...server, onUsage };
    },
  },
  Ollama: {
    isInstalled: ollama,
    maxCaches: 1,
    start({ context }, prompts) {
      const onLog = (line) => {
        const [, tokens, reused] = /loading cache slot.* prompt=(\d+) used=(\d+)/.exec(line) ?? [];
        if (tokens) prompts.push({ tokens: Number(tokens), reused: Number(reused) });
      };
      return startOllama({ context, model: MODEL, onLog, variables: { OLLAMA_DEBUG: '1' } });
    },
  },
};

/** `evaluated` is the most that may be, in percent of the prompts. */
const CASES = [
  { name: 'one cache, roles', caches: 1 },
  { name: 'one cache, shared layout', promptLayout: 'shared', caches: 1, evaluated: 10 },
  {
    name: 'history-tokens, shared layout',
    promptLayout: 'shared',
    caches: 1,
    ...BUDGET,
    evaluated: 25,
  },
  { name: 'history-tokens, roles, a cache each', caches: 3, ...BUDGET, evaluated: 25 },
  { name: 'overflow, shared layout', promptLayout: 'shared', caches: 1, context: SMALL_CONTEXT, evaluated: 35 },
  { name: 'overflow, roles, a cache each', caches: 3, context: SMALL_CONTEXT, evaluated: 35 },
];

async function converse({ endpoint, onUsage }, { promptLayout, historyTokens }) {
  const backend = openAIAdapter({ endpoint, model: MODEL[0], rateLimit: { burst: 2 * TURNS, perSecond: 1 } });
  let requests = 0;
  const adapter = {
    ...backend,
    async *respond(turn, context) {
      requests += 1;
      for await (const event of backend.respond(turn, context)) {
        if (event.type === 'usage') onUsage?.(event);
        yield event;
      }
    },
  };
  const agents = AGENTS.map((agent) => ({ ...agent, historyTokens }));
  const store = createConversationStore({ agents, adapter, promptLayout, replies: 'round' });
  for (let round = 0; round < TURNS / AGENTS.length; round++) await store.send(question(round));
  const replies = store.$messages.get().filter(({ role, status }) => role === 'agent' && status === 'complete');
  if (replies.length !== TURNS)
    throw new Error(`A turn failed: ${store.$messages.get().find(({ error }) => error)?.error}`);
  await store.destroy();
  return { refusals: requests - TURNS };
}

async function measure(serverName, setting) {
  const prompts = [];
  const server = await SERVERS[serverName].start(setting, prompts);
  const { refusals } = await converse(server, setting).finally(server.stop);
  if (prompts.length !== TURNS) throw new Error(`${serverName} reported ${prompts.length} of ${TURNS} prompts.`);

  const total = prompts.reduce((sum, { tokens }) => sum + tokens, 0);
  const evaluated = prompts.reduce((sum, { tokens, reused }) => sum + tokens - reused, 0);
  const name = `${serverName}, ${setting.name}`;
  return [
    { name: `${name}: evaluated for each turn`, value: evaluated / TURNS, unit: 'tokens' },
    { name: `${name}: share of the prompts`, value: (100 * evaluated) / total, unit: '%', limit: setting.evaluated },
    ...(setting.context === SMALL_CONTEXT
      ? [{ name: `${name}: refused`, value: refusals, unit: 'requests', limit: TURNS / 10 - 1 }]
      : []),
  ];
}

export default async function run() {
  const rows = [];
  for (const [name, { isInstalled, maxCaches }] of Object.entries(SERVERS)) {
    if (!isInstalled) console.log(`${name} is not measured. Install it with .ci/install-llama.sh --ollama.\n`);
    else
      for (const setting of CASES.filter(({ caches }) => caches <= maxCaches))
        rows.push(...(await measure(name, setting)));
  }
  return rows;
}
