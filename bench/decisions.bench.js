import { setTimeout as sleep } from 'node:timers/promises';
import { createConversationStore } from '../dist/lib/entries/store.js';

const REPEATS = 9;
const SLOWEST_MS = 30;
const REASON = 'The campaign starts on Monday, and a flag can turn it off in seconds. '.repeat(4);
const median = (values) => values.toSorted((first, second) => first - second)[values.length >> 1];

/** One decision. `ours` is what the longer phase took beyond its slowest member, the count included. */
async function decide({ agents, options, isSplit, history = 0 }) {
  const phases = [[], []];
  const store = createConversationStore({
    agents: Array.from({ length: agents }, (_, seat) => ({ name: `Agent ${seat}` })),
    messages: Array.from({ length: history }, (_, index) =>
      index % 2 ? { role: 'agent', agentId: 'agent-0', text: REASON } : { role: 'user', text: 'And then?' },
    ),
    adapter: {
      async *respond({ agent, output, messages }) {
        const request = { from: performance.now() };
        phases[Number(messages.at(-1).role === 'agent')].push(request);
        await sleep((SLOWEST_MS * (agent.tint + 1)) / agents);
        request.to = performance.now();
        const choice = output.properties.choice.enum[isSplit ? agent.tint % options : 0];
        yield { type: 'text', text: JSON.stringify({ reason: REASON, choice }) };
      },
    },
  });
  const start = performance.now();
  await store.decide('Ship?', { options: Array.from({ length: options }, (_, index) => `Option ${index}`) });
  const ends = isSplit ? [Math.max(...phases[0].map(({ to }) => to)), performance.now()] : [performance.now()];
  await store.destroy();
  const slowest = (phase) => Math.max(...phases[phase].map(({ from, to }) => to - from));
  const ours = Math.max(...ends.map((end, phase) => end - (ends[phase - 1] ?? start) - slowest(phase)));
  return { requests: phases.flat().length / agents, ours };
}

async function measure(table) {
  const runs = [];
  for (let run = 0; run < REPEATS; run++) runs.push(await decide(table));
  return { requests: runs[0].requests, ours: median(runs.map(({ ours }) => ours)) };
}

export default async function run() {
  const unanimous = await measure({ agents: 4, options: 2 });
  const split = await measure({ agents: 4, options: 2, isSplit: true });
  const large = await measure({ agents: 20, options: 20, isSplit: true });
  const late = await measure({ agents: 4, options: 2, isSplit: true, history: 10_000 });
  return [
    { name: 'Requests for each agent, unanimous', value: unanimous.requests, unit: '', limit: 1 },
    { name: 'Requests for each agent, split', value: split.requests, unit: '', limit: 2 },
    { name: 'Requests for each agent, 20 agents and 20 options', value: large.requests, unit: '', limit: 2 },
    { name: 'Our time in a phase, 4 agents', value: split.ours, unit: 'ms', limit: 20 },
    { name: 'Our time in a phase, 20 agents and 20 options', value: large.ours, unit: 'ms', limit: 20 },
    { name: 'Our time in a phase, 4 agents after 10,000 messages', value: late.ours, unit: 'ms', limit: 20 },
  ];
}
