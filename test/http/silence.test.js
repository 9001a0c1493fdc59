import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { CHAT_PROTOCOLS } from '../adapters/support/protocols.js';
import { repliesOf, storeWith } from '../adapters/support/store.js';
import { until } from '../support/waiting.js';

const { create, text, end } = CHAT_PROTOCOLS.openai;
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** Answers one request at a time, in 45 s each, and hangs after `count` of them. */
function oneAtATime(count) {
  let queue = Promise.resolve();
  return (_, { signal }) =>
    new Promise((resolve, reject) => {
      signal.addEventListener('abort', () => reject(signal.reason));
      if (count-- <= 0) return;
      queue = queue.then(() => sleep(45_000)).then(() => resolve(new Response(text('Hi') + end)));
    });
}

it.each([
  [4, 'complete'],
  [3, 'error'],
])('time in a queue is not silence: where a server answers %i of four, the last is %s', async (count, status) => {
  const adapter = create({ endpoint: 'http://localhost', fetch: oneAtATime(count) });
  const store = storeWith(adapter, { names: ['A', 'B', 'C', 'D'], mode: 'manual' });
  const sent = store.send('Hello');
  await until(() => repliesOf(store).length === 4);
  await vi.advanceTimersByTimeAsync(300_000);
  await sent;
  expect(repliesOf(store).map((reply) => reply.status)).toEqual(['complete', 'complete', 'complete', status]);
});
