// The samples are what format 1 wrote. They are never made again: every later version has to open them as they are.
import { expect, it } from 'vitest';
import { memoryStorage } from '../../src/storage/memory.js';
import { enabled, scripted, texts } from '../support/conversation.js';
import { fixture, open, SAMPLE_TEXTS, sampleStorage } from './support.js';

async function imported(options) {
  const store = await open(undefined, options);
  await store.import(fixture('format-1.export.json'));
  return store;
}

it.each([
  ['a stored conversation', (options) => open(sampleStorage(), options)],
  ['an export', imported],
])('%s of format 1 opens whole and goes on', async (_, openSample) => {
  const adapter = scripted();
  const store = await openSample({ adapter });
  const messages = store.$messages.get();
  expect([texts(store), store.$notices.get()]).toEqual([SAMPLE_TEXTS, []]);
  expect(store.$agents.get()).toMatchObject([
    { name: 'Ada', instructions: 'Argue for the plan.', model: 'small', temperature: 0.5 },
    { name: 'Bo', muted: true },
    { name: 'Cy' },
  ]);
  expect([store.$title.get(), store.$round.get(), enabled(store)]).toEqual([SAMPLE_TEXTS[0], 2, ['cy']]);
  expect(store.$usage.get()).toMatchObject({ inputTokens: 500, outputTokens: 100, cost: 1.25 });
  expect(messages[0].parts[0]).toMatchObject({ name: 'notes.txt', content: 'Now $10.' });
  expect(messages[1].parts.map(({ type }) => type)).toEqual(['reasoning', 'text', 'source']);
  expect(messages[6].parts[0]).toMatchObject({ name: 'lookup', output: { seats: 40 } });

  await store.retry();
  expect(adapter.turns[0].agent.id).toBe('cy');
  expect(JSON.stringify(adapter.turns[0].messages)).not.toMatch(/Is it safe|Between us/);
  await store.showVersion(messages[2].id, messages[2].versions[0].id);
  expect(texts(store)).toEqual([...SAMPLE_TEXTS.slice(0, 2), 'Churn will rise.']);
});

it('messages that format 1 deleted are counted along with later ones', async () => {
  const storage = memoryStorage();
  const first = await open(storage, { messages: ['a', 'b', 'c'].map((id) => ({ id, role: 'user', text: id })) });
  await first.deleteMessage('a');
  await first.destroy();
  const { deletedCount, ...head } = await storage.readHead(first.id);
  const old = { ...head, format: 1, revision: head.revision + 1 };
  await storage.write(first.id, { head: old, messages: [], cleared: false, changes: [] });
  const store = await open(storage, { id: first.id });
  await store.deleteMessage('b');
  await store.destroy();
  expect([deletedCount, await storage.list()]).toMatchObject([1, [{ length: 3, deletedCount: 2 }]]);
});
