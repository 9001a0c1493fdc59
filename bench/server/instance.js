// The server under test, in a process of its own. A message "100 50" gets 100 tokens, one every 50 ms.
import { setTimeout as sleep } from 'node:timers/promises';
import { serve } from '../../dist/lib/server/index.js';
import { now } from './client.js';

const adapter = {
  async *respond({ messages }) {
    const [count, interval] = messages.at(-1).text.split(' ').map(Number);
    const start = now();
    for (let index = 0; index < count; index++) {
      // A token carries the time at which it was due, so a busy event loop counts as delay.
      const due = start + index * interval;
      if (due > now()) await sleep(due - now());
      yield { type: 'text', text: `${index}@${due.toFixed(1)} ` };
    }
  },
};

const unlimited = [
  'requestsPerMinute',
  'serverRequestsPerMinute',
  'turnsPerDay',
  'serverTurnsPerDay',
  'tokensPerDay',
  'serverTokensPerDay',
  'bodyBytes',
];
const limits = Object.fromEntries(unlimited.map((name) => [name, 1e12]));
const agents = ['Ada', 'Brook', 'Cyrus'].map((name) => ({ name }));
const options = { ...JSON.parse(process.argv[2]), adapter, agents, limits, allowRewriting: true };
const server = await serve(options, { port: 0 });

process.on('message', () => {
  globalThis.gc();
  process.send({ ...process.memoryUsage(), cpu: process.cpuUsage() });
});
process.on('disconnect', () => server.close().then(() => process.exit()));
process.send(server.endpoint);
