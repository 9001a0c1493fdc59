import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { memoryStorage } from '../../src/entries/storage.js';
import { puppet, settled, texts } from '../support/conversation.js';
import { exposedStorage, open, SAMPLE_TEXTS, sampleStorage } from '../storage/support.js';

const agents = [{ id: 'ada', name: 'Ada' }];
const kinds = (store) => store.$notices.get().map(({ kind }) => kind);
const dataOf = ({ head, rows }) => structuredClone({ head, rows });
const rowOf = (storage, text) => storage.rows.find(([, record]) => record.text === text);
const without = (...lost) => SAMPLE_TEXTS.filter((text) => !lost.includes(text));
const lose =
  (...lost) =>
  (storage) =>
    (storage.rows = storage.rows.filter(([, { text }]) => !lost.includes(text)));

async function longStorage(length) {
  const storage = exposedStorage({ messages: [] });
  const messages = Array.from({ length }, (_, index) => ({ role: 'user', text: `#${index}` }));
  await (await open(storage, { agents, messages })).destroy();
  return storage;
}

describe('damaged data', () => {
  it.each([
    ['a head that is cut off', (storage) => (storage.head = '{"mess'), SAMPLE_TEXTS],
    ['a head that is null', (storage) => (storage.head = null), SAMPLE_TEXTS],
    ['a head of another shape', (storage) => (storage.head = { messages: 7 }), SAMPLE_TEXTS],
    ['a wrong length', (storage) => (storage.head.length = 4), SAMPLE_TEXTS],
    ['a wrong list of agents', (storage) => (storage.head.agents = [7]), SAMPLE_TEXTS],
    ['a message with a wrong field', (storage) => (rowOf(storage, 'Forty seats.')[1].parts = 7), SAMPLE_TEXTS],
    ['a message that is its own parent', ({ rows: [, [, second]] }) => (second.parentId = second.id), SAMPLE_TEXTS],
    ['an unreadable message', (storage) => (rowOf(storage, 'Forty seats.')[1] = null), without('Forty seats.')],
    ['a missing first message', lose(SAMPLE_TEXTS[0]), SAMPLE_TEXTS.slice(1)],
    ['a missing last message', lose('Half an ans'), without('Half an ans')],
    ['three missing in a row', lose(...SAMPLE_TEXTS.slice(4, 7)), without(...SAMPLE_TEXTS.slice(4, 7))],
    ['no messages at all', (storage) => (storage.rows = []), []],
  ])('with %s is set aside as it was, and what is readable goes on', async (_, damage, readable) => {
    const storage = sampleStorage();
    damage(storage);
    const damaged = dataOf(storage);
    const store = await open(storage, { agents });
    expect([texts(store), kinds(store), storage.aside]).toEqual([readable, ['damaged'], [damaged]]);
    await store.send('Go on');
    const again = await open(storage, { agents });
    expect([texts(again), kinds(again)]).toEqual([[...readable, 'Go on', expect.stringContaining('Reply 1')], []]);
  });

  it('does not turn a whisper into something that every agent sees', async () => {
    const storage = sampleStorage();
    rowOf(storage, 'Is it safe?')[1].audience = 'ada';
    expect((await open(storage)).$messages.get()[3]).toMatchObject({ text: 'Is it safe?', excluded: true });
  });

  it('is left untouched by a storage that cannot set it aside, and the conversation goes on unsaved', async () => {
    const storage = sampleStorage({ canSetAside: false });
    lose('Forty seats.')(storage);
    const damaged = dataOf(storage);
    const store = await open(storage);
    await store.send('Go on');
    expect(texts(store)).toEqual([...without('Forty seats.'), 'Go on', 'Reply 1 from cy']);
    expect([store.$save.get(), kinds(store), dataOf(storage)]).toEqual(['unsaved', ['damaged', 'unsaved'], damaged]);
    await store.destroy();
  });

  it('is set aside later if there is no room for that at first', async () => {
    const storage = sampleStorage();
    storage.head = null;
    const setAside = vi.spyOn(storage, 'setAside').mockRejectedValue(new Error('Disk full'));
    const store = await open(storage, { agents });
    await store.send('Go on');
    expect([texts(store).length, storage.head]).toEqual([SAMPLE_TEXTS.length + 2, null]);
    setAside.mockRestore();
    await expect.poll(() => store.$save.get()).toBe('saved');
    expect([storage.aside.length, texts(await open(storage))]).toEqual([1, texts(store)]);
  });

  it.each([150, 199, 200])('at message %i of 300 costs only that message', async (depth) => {
    const storage = await longStorage(300);
    lose(`#${depth}`)(storage);
    const store = await open(storage);
    for (let page = 0; page < 2; page++) await store.loadEarlier();
    await settled();
    expect([texts(store).length, kinds(store), storage.aside.length]).toEqual([299, ['damaged'], 1]);
  });

  it('of any kind leaves a conversation that works, saves and exports', async () => {
    const damage = fc.tuple(
      fc.integer({ min: -3, max: 9 }),
      fc.nat(),
      fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.nat(12)),
    );
    const property = fc.asyncProperty(fc.array(damage, { minLength: 1, maxLength: 4 }), async (damages) => {
      const storage = sampleStorage();
      for (const [row, field, value] of damages) {
        const record = storage.rows[row]?.[1] ?? storage.head;
        const keys = Object.keys(record).filter((key) => key !== 'format');
        record[keys[field % keys.length]] = value;
      }
      const store = await open(storage, { agents: [{ name: 'Dove' }] });
      await store.send('@Dove Go on');
      const again = await open(storage);
      expect([texts(again).slice(-2), kinds(again)]).toEqual([['@Dove Go on', 'Reply 1 from dove'], []]);
      expect(await again.export('markdown')).toContain('Go on');
      await Promise.all([store.destroy(), again.destroy()]);
    });
    await fc.assert(property, { seed: 4, numRuns: 200 });
  });
});

it('data from a newer version is left untouched, with a message', async () => {
  const storage = sampleStorage();
  storage.head = { format: 3, anything: 'else' };
  storage.writeDraft = vi.fn(async () => undefined);
  const before = dataOf(storage);
  const store = await open(storage, { agents });
  store.setDraft('Hel');
  await store.send('Hello');
  store.clear();
  await store.destroy();
  expect([kinds(store), store.$save.get()]).toEqual([['newer-format', 'unsaved'], 'unsaved']);
  expect([dataOf(storage), storage.aside, storage.writeDraft.mock.calls]).toEqual([before, [], []]);
});

it('a write by someone else between two reads is not taken for damage', async () => {
  const storage = sampleStorage();
  const other = await open(storage);
  const { readMessages } = storage;
  vi.spyOn(storage, 'readMessages').mockImplementationOnce(async (...range) => {
    other.clear();
    await other.send('Afresh');
    return readMessages(...range);
  });
  const store = await open(storage);
  expect([texts(store)[0], kinds(store), storage.aside]).toEqual(['Afresh', [], []]);
});

it('opening a long conversation reads only its end', async () => {
  const storage = await longStorage(1000);
  await open(storage);
  expect(storage.recordsRead).toBe(100);
});

it('null for a missing value is no damage', async () => {
  const storage = exposedStorage({ messages: [] });
  const store = await open(storage, {
    agents: [{ name: 'Ada', model: null }],
    messages: [{ role: 'user', text: 'Hi', agentId: null, createdAt: null }],
  });
  await store.nextTurn();
  expect(kinds(await open(storage))).toEqual([]);
});

it('a conversation that is deleted in mid-reply is not written again', async () => {
  const [storage, adapter] = [memoryStorage(), puppet()];
  const store = await open(storage, { agents, adapter });
  const sent = store.send('Hello');
  await adapter.say('Hel');
  store.stop();
  await storage.remove('default');
  await sent;
  await store.destroy();
  expect([await storage.list(), texts(store), kinds(store)]).toEqual([[], [], []]);
});
