import { expect, it } from 'vitest';
import { demoAdapter } from '../../src/entries/adapters.js';
import { respond } from './support/respond.js';
import { repliesOf, storeWith } from './support/store.js';

it('the demo gives three agents nine different replies, on the topic and by name', async () => {
  const store = storeWith(demoAdapter({ delay: 0 }));
  await store.send('A four-day week?');
  for (let turn = 1; turn < 9; turn++) await store.nextTurn();
  const replies = repliesOf(store);
  expect(new Set(replies.map(({ text }) => text)).size).toBe(9);
  expect(replies.filter(({ status, aside, text }) => status !== 'complete' || aside || /[{}]/.test(text))).toEqual([]);
  expect(replies[0].text).toMatch(/A four-day week\?[^]*Birch/);
});

it('the demo stops when it is told to', async () => {
  const stop = new AbortController();
  const result = await respond(demoAdapter({ delay: 1 }), {}, { signal: stop.signal, onEvent: () => stop.abort() });
  expect([result.events.length, result.error.name]).toEqual([1, 'AbortError']);
});
