import { afterEach, describe, expect, it, vi } from 'vitest';
import { removeUndoably } from '../../src/elements/conversation-list/removal.js';
import { memoryStorage } from '../../src/storage/memory.js';
import {
  conversationWith,
  enabled,
  outline,
  puppet,
  recordUpdates,
  replies,
  scripted,
  settled,
  speakers,
  texts,
} from '../support/conversation.js';
import { eventually, until } from '../support/waiting.js';

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});
const fakeTimers = () =>
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'performance'] });

/** A storage whose writes go through `storage.onWrite(commit, write)` while that is set. */
function controlled(inner = memoryStorage()) {
  const storage = {
    ...inner,
    write: async (id, commit) => (storage.onWrite ?? ((_, write) => write()))(commit, () => inner.write(id, commit)),
  };
  return storage;
}
const failing = () => {
  throw new Error('Disk full');
};

async function open(storage, options, agents) {
  const store = conversationWith(agents, { storage, ...options });
  await store.ready;
  return store;
}

describe('with a storage', () => {
  it('everything comes back, and a visit alone writes nothing', async () => {
    const storage = memoryStorage();
    const first = await open(storage);
    await settled();
    expect(await storage.readHead('default')).toBeUndefined();
    await first.send('Go');
    first.muteAgent('cy', true);
    first.setDraft('Unsent');
    await first.destroy();

    const second = await open(storage);
    expect([outline(second), enabled(second), second.$draft.get()]).toEqual([['Go', 'ada'], ['bo'], 'Unsent']);
    expect(second.$agents.get()).toEqual(first.$agents.get());
  });

  it('the draft of a whisper comes back with its addressees', async () => {
    const storage = memoryStorage();
    const first = await open(storage);
    first.setDraft('Between us');
    first.configure({ draftTo: ['bo', 'cy'] });
    await first.destroy();
    const second = await open(storage);
    expect([second.$draft.get(), second.$settings.get().draftTo]).toEqual(['Between us', ['bo', 'cy']]);
  });

  it('a message sent before it has loaded goes after what was stored, to the stored next speaker', async () => {
    const storage = memoryStorage();
    await (await open(storage)).send('One');
    const store = conversationWith(undefined, { storage, messages: [{ role: 'user', text: 'Only if new' }] });
    await store.send('Two');
    expect(outline(store)).toEqual(['One', 'ada', 'Two', 'bo']);
  });

  it('complete is announced only once the reply and the rotation are stored', async () => {
    const storage = controlled();
    const store = await open(storage);
    let stored;
    storage.onWrite = async (commit, write) => {
      await settled();
      stored = commit;
      return write();
    };
    const heard = new Promise((resolve) =>
      store.subscribeToAgentUpdates(({ status }) => status === 'complete' && resolve(stored)),
    );
    await store.send('Go');
    const { head, messages } = await heard;
    expect([head.agents[1].enabled, messages.at(-1).status]).toEqual([true, 'complete']);
  });

  it('the author’s edits take effect, and the person’s changes survive', async () => {
    const storage = memoryStorage();
    const first = await open(storage, {}, ['ada', 'bo', 'cy', 'di']);
    first.moveAgent('cy', 0);
    first.removeAgent('bo');
    first.addAgent({ name: 'Mine' });
    first.updateAgent('ada', { name: 'Addy' });
    first.setChatMode('manual');
    await first.destroy();

    const second = await open(storage, {}, [{ id: 'ada', name: 'Ada', model: 'new' }, 'bo', 'cy', 'eve']);
    expect(second.$agents.get().map(({ name }) => name)).toEqual(['Cy', 'Addy', 'Mine', 'Eve']);
    expect([second.$agents.get()[1].model, second.$mode.get()]).toEqual(['new', 'manual']);
  });

  it('invalid stored state is repaired, and an unknown mode acts as round robin and is kept', async () => {
    const storage = memoryStorage();
    await (await open(storage)).send('Go');
    const head = await storage.readHead('default');
    const [, reply] = await storage.readMessages('default', 0, 2);
    const agents = head.agents.map((agent) => ({ ...agent, enabled: true, displayOrder: 7 })).reverse();
    await storage.write('default', {
      head: { ...head, revision: head.revision + 1, agents, mode: 'future' },
      messages: [{ ...reply, status: 'streaming' }],
    });

    const store = await open(storage);
    expect([enabled(store), replies(store)[0].status]).toEqual([['ada'], 'interrupted']);
    await store.nextTurn();
    expect([enabled(store), (await storage.readHead('default')).mode]).toEqual([['bo'], 'future']);
  });

  it('only the end of a long thread is loaded, and the rest on request', async () => {
    const storage = memoryStorage();
    const messages = Array.from({ length: 1000 }, (_, index) => ({ role: 'user', text: `${index}` }));
    await (await open(storage, { messages })).destroy();
    const store = await open(storage);
    expect([texts(store)[0], store.$earlier.get()]).toEqual(['900', 900]);
    await Promise.all([store.loadEarlier(), store.loadEarlier(2000)]);
    expect(texts(store)).toEqual(messages.map(({ text }) => text));
  });
});

describe('a refusal', () => {
  it('rolls back only the refused change, and says so', async () => {
    const storage = controlled();
    const store = await open(storage);
    storage.onWrite = ({ head }, write) => (head.agents.length > 3 ? { refused: 'No more seats.' } : write());
    store.addAgent({ name: 'Di' });
    store.toggleAgent('cy');
    expect(store.$agents.get()).toHaveLength(4);
    await settled();
    expect([store.$agents.get().length, enabled(store), store.$save.get()]).toEqual([3, ['cy'], 'saved']);
    expect(store.$notices.get()).toEqual([{ kind: 'refused', detail: 'No more seats.' }]);
  });

  it('leaves words on screen, marked as not saved, until the storage takes them', async () => {
    const storage = controlled();
    const store = await open(storage);
    storage.onWrite = ({ messages }, write) => (messages.length > 0 ? { refused: 'Read only.' } : write());
    await store.send('Go');
    store.muteAgent('cy', true);
    await settled();
    expect([outline(store), store.$save.get()]).toEqual([['Go', 'ada'], 'unsaved']);
    expect(store.$unsavedIds.get()).toEqual(store.$messages.get().map(({ id }) => id));
    expect((await storage.readHead('default')).agents[2].muted).toBe(true);

    storage.onWrite = undefined;
    await store.nextTurn();
    expect([store.$unsavedIds.get(), store.$notices.get()]).toEqual([[], []]);
    expect(outline(await open(storage))).toEqual(['Go', 'ada', 'bo']);
  });

  it('that goes on costs the same for each message, and the first write after it saves them all', async () => {
    const storage = controlled();
    const store = await open(storage);
    let offered = 0;
    storage.onWrite = ({ messages }) => ((offered += messages.length), { refused: 'Read only.' });
    for (let count = 0; count < 100; count++) await store.send('Go');
    expect(offered / store.$unsavedIds.get().length).toBeLessThan(6);

    storage.onWrite = undefined;
    await store.nextTurn();
    expect([store.$save.get(), (await storage.readHead('default')).length]).toEqual(['saved', 201]);
  });

  it('of certain words ends when their message is deleted', async () => {
    const storage = controlled();
    const store = await open(storage);
    storage.onWrite = (commit, write) => (/Rude/.test(JSON.stringify(commit.messages)) ? { refused: 'No.' } : write());
    for (const text of ['Rude', 'Two', 'Three']) await store.send(text);
    await store.deleteMessage(store.$messages.get()[0].id);
    expect([store.$save.get(), outline(await open(storage))]).toEqual(['saved', ['ada', 'Two', 'bo', 'Three', 'cy']]);
  });
});

describe('a failing storage', () => {
  it('never stops the conversation, and is tried again with growing waits until it works', async () => {
    const storage = controlled();
    const store = await open(storage);
    fakeTimers();
    const attempts = [];
    storage.onWrite = () => failing(attempts.push(performance.now()));
    const updates = recordUpdates(store);
    await store.send('Go');
    expect([updates.at(-1), store.$save.get(), store.$notices.get()]).toEqual([
      'ada complete',
      'unsaved',
      [
        {
          kind: 'unsaved',
          detail: 'History is not being saved. Disk full',
          problem: { code: 'not-saving', values: { reason: 'Disk full' } },
        },
      ],
    ]);

    await vi.advanceTimersByTimeAsync(8000);
    const waits = attempts.slice(2).map((time, index) => time - attempts[index + 1]);
    expect(waits.length).toBeGreaterThan(2);
    expect(waits).toEqual(waits.toSorted((a, b) => a - b));

    storage.onWrite = undefined;
    await vi.advanceTimersByTimeAsync(10_000);
    expect([store.$save.get(), store.$notices.get(), updates.length]).toEqual(['saved', [], 3]);
    expect(outline(await open(storage))).toEqual(['Go', 'ada']);
  });

  it('gives a large import more time than a turn before it reports the storage as silent', async () => {
    const messages = Array.from({ length: 5000 }, (_, index) => ({ role: 'user', text: `#${index}` }));
    const json = await conversationWith(undefined, { messages }).export('json');
    const storage = controlled();
    const store = await open(storage);
    fakeTimers();
    storage.onWrite = (_, write) => new Promise((resolve) => setTimeout(resolve, 13_000)).then(write);
    const states = [];
    store.$save.listen((state) => states.push(state));
    const importing = store.import(json);
    await until(() => states.length);
    await vi.advanceTimersByTimeAsync(13_000);
    await importing;
    expect(states).toEqual(['saving', 'saved']);
  });

  it('applies a turn once when the answers to its writes are lost', async () => {
    const storage = controlled();
    const store = await open(storage);
    const updates = recordUpdates(store);
    storage.onWrite = async (_, write) => failing(await write());
    await store.send('Go');
    await store.nextTurn();
    storage.onWrite = undefined;
    await eventually(() => expect(store.$save.get()).toBe('saved'));
    expect([outline(store), enabled(store)]).toEqual([['Go', 'ada', 'bo'], ['cy']]);
    expect(updates.filter((update) => update.endsWith('complete'))).toHaveLength(2);
  });

  it('that could not be read at first loses neither what it held nor what was said meanwhile', async () => {
    const inner = memoryStorage();
    void (await open(inner, { adapter: puppet() })).send('Before');
    await settled();
    const storage = { ...inner, readHead: failing };
    const store = await open(storage);
    await store.send('Meanwhile');
    storage.readHead = inner.readHead;
    await eventually(() => expect(store.$save.get()).toBe('saved'));
    expect(texts(store)).toEqual(['Before', '', 'Meanwhile', 'Reply 1 from ada']);
  });

  it('that never answers counts as failing', async () => {
    const storage = controlled();
    const store = await open(storage);
    fakeTimers();
    storage.onWrite = () => new Promise(() => {});
    void store.send('Go');
    await vi.advanceTimersByTimeAsync(10_100);
    expect([texts(store), store.$save.get()]).toEqual([['Go', 'Reply 1 from ada'], 'unsaved']);
  });

  it('holds everything back where storage is required', async () => {
    const [storage, adapter] = [controlled(), scripted()];
    const store = await open(storage, { adapter, requireStorage: true });
    storage.onWrite = failing;
    const sent = store.send('Go');
    await settled();
    expect(adapter.turns).toEqual([]);
    storage.onWrite = undefined;
    await sent;
    expect(outline(store)).toEqual(['Go', 'ada']);
  });
});

describe('two stores on one conversation', () => {
  it('ask for a turn once when both want it at the same moment', async () => {
    const [storage, adapter] = [memoryStorage(), puppet()];
    const stores = [await open(storage, { adapter }), await open(storage, { adapter })];
    const done = Promise.all(stores.map((store) => store.nextTurn()));
    await adapter.finish();
    await done;
    expect([adapter.requests.length, ...stores.map(speakers)]).toEqual([1, ['ada'], ['ada']]);
  });

  it('lose neither of two messages sent at the same moment', async () => {
    const storage = memoryStorage();
    const stores = [await open(storage), await open(storage)];
    await Promise.all([stores[0].send('red'), stores[1].send('blue')]);
    await settled();
    for (const store of stores) expect(outline(store)).toEqual(['red', 'ada', 'blue', 'bo']);
  });

  it('both see a reply grow, and either can stop it', async () => {
    const [storage, adapter] = [memoryStorage(), puppet()];
    const [first, second] = [await open(storage, { adapter }), await open(storage)];
    const updates = recordUpdates(second);
    void first.send('Go');
    await adapter.say('One');
    await adapter.say(' two');
    await eventually(() =>
      expect(second.liveParts(replies(second)[0].id).get()).toEqual([{ type: 'text', text: 'One two' }]),
    );
    second.stop();
    await settled();
    expect(replies(second)).toMatchObject([{ text: 'One two', status: 'stopped' }]);
    expect(updates).toEqual(['ada thinking', 'ada streaming', 'ada stopped']);
  });

  it('take a reply as interrupted once its owner is gone, hold what waited, and refuse the owner’s late write', async () => {
    const [inner, adapter, connections] = [memoryStorage(), puppet(), []];
    const storage = {
      ...inner,
      connect: async (...args) => connections[connections.push(await inner.connect(...args)) - 1],
    };
    const [first, second] = [await open(storage, { adapter }), await open(storage)];
    void first.send('Go');
    void first.send('Later');
    await adapter.say('Half');
    connections[0].close();
    await settled();
    expect([replies(second), second.$waiting.get()]).toMatchObject([
      [{ text: 'Half', status: 'interrupted' }],
      [{ waitsFor: 'person' }],
    ]);

    await second.retry();
    await adapter.finish(' and late');
    expect([texts(first), enabled(first)]).toEqual([['Go', 'Reply 1 from ada'], ['bo']]);
  });

  it('tell a slow owner from a gone one where the storage cannot say who lives', async () => {
    const { readHead, readMessages, write } = memoryStorage();
    const [storage, adapter] = [controlled({ readHead, readMessages, write }), puppet()];
    const first = await open(storage, { adapter });
    fakeTimers();
    void first.send('Go');
    await adapter.say('Half');
    const second = await open({ readHead, readMessages, write });
    await vi.advanceTimersByTimeAsync(20_000);
    expect(replies(second)[0].status).toBe('streaming');
    storage.onWrite = failing;
    await vi.advanceTimersByTimeAsync(4000);
    expect(replies(second)).toMatchObject([{ text: 'Half', status: 'interrupted' }]);
  });
});

it('offline, a message waits for the network, unless its backend is on this machine', async () => {
  const network = new EventTarget();
  vi.stubGlobal('navigator', { onLine: false });
  for (const method of ['addEventListener', 'removeEventListener'])
    vi.stubGlobal(method, network[method].bind(network));
  const store = conversationWith(undefined, {
    adapter: scripted(undefined, { needsNetwork: ({ id }) => id !== 'ada' }),
  });
  await store.send('Local');
  const sent = store.send('Remote');
  expect(store.$waiting.get()).toMatchObject([{ text: 'Remote', waitsFor: 'network' }]);
  navigator.onLine = true;
  network.dispatchEvent(new Event('online'));
  await sent;
  expect(outline(store)).toEqual(['Local', 'ada', 'Remote', 'bo']);
});

describe('what happens elsewhere', () => {
  it('a conversation that is deleted and written back shows again, with its draft', async () => {
    const storage = memoryStorage();
    const [first, second] = [await open(storage), await open(storage)];
    await first.send('Kept');
    second.setDraft('Half');
    await settled();
    const undo = await removeUndoably(storage, 'default');
    await settled();
    expect([outline(second), second.$draft.get(), second.$notices.get()]).toEqual([[], '', []]);
    await undo();
    await settled();
    expect([outline(second), second.$draft.get()]).toEqual([['Kept', 'ada'], 'Half']);
  });

  it('a storage that was emptied under an open store is said to have been', async () => {
    let inner = memoryStorage();
    const storage = Object.fromEntries(
      ['readHead', 'readMessages', 'write'].map((name) => [name, (...given) => inner[name](...given)]),
    );
    const store = await open(storage);
    await store.send('Old');
    inner = memoryStorage();
    await store.send('New');
    expect([texts(store)[0], store.$notices.get()]).toMatchObject(['New', [{ problem: { code: 'history-gone' } }]]);
  });

  it.each([1, 2, 3])(
    'a store that finds another thread of %i turns in its place shows only that, and says so',
    async (turns) => {
      let inner = memoryStorage();
      let hear;
      const storage = Object.fromEntries(
        ['readHead', 'readMessages', 'write'].map((name) => [name, (...given) => inner[name](...given)]),
      );
      const connect = (_id, _owner, onSignal) => ((hear = onSignal), { post() {}, close() {} });
      const store = await open({ ...storage, connect });
      await store.send('Old');
      inner = memoryStorage();
      const other = await open(storage);
      for (let turn = 0; turn < turns; turn++) await other.send('New');
      hear({ type: 'written' });
      await settled();
      expect([outline(store), store.$notices.get()]).toMatchObject([
        outline(other),
        [{ problem: { code: 'history-gone' } }],
      ]);
    },
  );

  it('Stop ends a turn whose tab is suspended', async () => {
    fakeTimers();
    const storage = memoryStorage();
    const deaf = { ...storage, connect: (id, owner) => storage.connect(id, owner, () => undefined) };
    const [suspended, other] = [await open(deaf, { adapter: puppet() }), await open(storage)];
    void suspended.send('Go');
    await settled();
    other.stop();
    await vi.advanceTimersByTimeAsync(2000);
    expect([other.$floor.get().busy, replies(other)[0].status]).toEqual([
      false,
      expect.stringMatching(/stopped|interr/),
    ]);
  });
});

it('a required storage that refuses the claim of a turn is asked once', async () => {
  const storage = controlled();
  let claims = 0;
  storage.onWrite = ({ changes }, write) =>
    changes.some(({ type }) => type === 'start') && ++claims < 50 ? { refused: 'No turns.' } : write();
  const store = await open(storage, { requireStorage: true });
  await store.send('Go');
  await settled();
  expect([outline(store), store.$floor.get().busy, store.$notices.get()[0].detail]).toEqual([
    ['Go'],
    false,
    'No turns.',
  ]);
  expect(claims).toBeLessThanOrEqual(2);
});

it('does not say saved beside a reply that is still being written', async () => {
  fakeTimers();
  const adapter = puppet();
  const store = await open(memoryStorage(), { adapter });
  const sending = store.send('Go');
  await adapter.say('Half');
  await adapter.say(' of it');
  expect(store.$save.get()).toBe('saving');
  await vi.advanceTimersByTimeAsync(2000);
  expect([store.$save.get(), replies(store)[0].text]).toEqual(['saved', 'Half of it']);
  await adapter.say(' and more');
  expect(store.$save.get()).toBe('saving');
  await adapter.finish();
  await sending;
  expect(store.$save.get()).toBe('saved');
});
