// Whatever the person typed is in the thread, waiting, or in their draft.
import { randomUUID } from 'node:crypto';
import fc from 'fast-check';
import { afterEach, expect, it, vi } from 'vitest';
import { memoryStorage } from '../../src/entries/storage.js';
import { closeStores, connect, useServer } from '../server/support.js';
import { conversationWith, puppet, settled } from '../support/conversation.js';
import { eventually } from '../support/waiting.js';

afterEach(() => vi.useRealTimers());

const stepsOf = (...names) =>
  fc.array(fc.tuple(fc.constantFrom('type', 'type', 'send', 'send', 'whisper', 'stop', ...names), fc.nat(1)), {
    minLength: 8,
    maxLength: 30,
  });

const wordsIn = (store) =>
  [...store.$messages.get(), ...store.$waiting.get(), { text: store.$draft.get() }].flatMap(
    ({ text }) => text.match(/word\d+/g) ?? [],
  );

/** What a person does in a composer. `typed` gets each word. */
function stepsOfPerson(store, typed) {
  return {
    type() {
      typed.push(`word${typed.length}`);
      store.setDraft(`${store.$draft.get()} ${typed.at(-1)}`);
    },
    send: () => void store.sendDraft().catch(() => undefined),
    whisper: () => store.configure({ draftTo: store.$settings.get().draftTo ? undefined : ['bo'] }),
    stop: () => store.stop(),
  };
}

/** A tab's way to the storage, which `crash` cuts for good. */
function lineTo(storage, world) {
  let [isDead, connection] = [false];
  const never = new Promise(() => undefined);
  const whileAlive =
    (method) =>
    (...given) =>
      isDead ? never : method(...given);
  async function write(id, commit) {
    if (world.fault === 'fail') throw new Error('Disk full');
    if (world.fault === 'refuse') return { refused: 'No.' };
    const result = await storage.write(id, commit);
    if (world.fault === 'lose') throw new Error('Lost');
    return result;
  }
  async function connect(id, owner, onSignal) {
    connection = await storage.connect(id, owner, whileAlive(onSignal));
    return { ...connection, post: whileAlive(connection.post) };
  }
  const methods = Object.entries({ ...storage, write, connect }).map(([name, method]) => [name, whileAlive(method)]);
  return { storage: Object.fromEntries(methods), crash: () => ((isDead = true), connection.close()) };
}

it('two tabs lose no word to a failing storage, a crash, a reload or a removed addressee', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'performance'] });
  const names = ['finish', 'remove', 'reload', 'crash', 'fail', 'refuse', 'lose', 'mend', 'mend', 'wait'];
  const property = fc.asyncProperty(stepsOf(...names), fc.boolean(), async (steps, requireStorage) => {
    const [storage, adapter, world, typed] = [memoryStorage(), puppet(), {}, []];
    async function openTab() {
      const line = lineTo(storage, world);
      const store = conversationWith(undefined, { storage: line.storage, adapter, requireStorage });
      await store.ready;
      return { ...line, store };
    }
    const tabs = [await openTab(), await openTab()];
    for (const [name, index] of steps) {
      const { store, crash } = tabs[index];
      const reopen = async () => (tabs[index] = await openTab());
      const step = {
        ...stepsOfPerson(store, typed),
        finish: () => adapter.open()[0]?.push(['Done.', null]),
        remove: () => store.$agents.get().length === 3 && store.removeAgent('bo'),
        reload: () => store.destroy().then(reopen),
        crash: () => (crash(), reopen()),
        wait: () => vi.advanceTimersByTimeAsync(11_000),
      }[name];
      if (step) await step();
      else world.fault = name;
      await settled();
    }
    world.fault = undefined;
    await vi.advanceTimersByTimeAsync(11_000);
    for (const { store } of tabs) await store.destroy();
    const last = await openTab();
    expect(new Set(wordsIn(last.store))).toEqual(new Set(typed));
    const sent = last.store.$messages.get().flatMap(({ id, role }) => (role === 'user' ? id : []));
    expect(new Set(sent).size).toBe(sent.length);
    await last.store.destroy();
    vi.clearAllTimers();
  });
  await fc.assert(property, { seed: 12, numRuns: 200 });
});

const server = useServer({
  limits: { requestsPerMinute: 100_000, turnsPerDay: 100_000, failuresPerMinute: 100_000 },
  authorize: ({ headers }) => ({ id: headers.get('x-who'), read: true, speak: true, manage: true }),
});

it('two people on one page lose no word, and see none of the other’s draft, whatever the line does', async () => {
  const property = fc.asyncProperty(stepsOf('switch', 'down', 'up', 'lose', 'remove'), async (steps) => {
    const typed = { ann: [], bob: [] };
    const ids = {};
    let [who, losesAnswer] = ['ann', false];
    async function line(url, init) {
      const response = await fetch(url, init);
      if (losesAnswer && init.body) throw ((losesAnswer = false), new TypeError('fetch failed'));
      return response;
    }
    const store = await connect(server, randomUUID(), { headers: { 'x-who': who }, fetch: line });
    ids.ann = store.$settings.get().personId;
    const all = [];
    async function signIn(name) {
      who = name;
      store.goOnline();
      store.configure({ headers: { 'x-who': name } });
      await eventually(() => {
        expect([store.$link.get(), store.$settings.get().personId === ids.ann]).toEqual(['connected', name === 'ann']);
      });
    }
    for (const [name] of steps) {
      await {
        ...stepsOfPerson(store, all),
        switch: () => signIn(who === 'ann' ? 'bob' : 'ann'),
        down: store.goOffline,
        up: store.goOnline,
        lose: () => (losesAnswer = true),
        remove: () => store.$agents.get().length === 2 && store.removeAgent('bo'),
      }[name]();
      if (name === 'type') typed[who].push(all.at(-1));
      await settled();
    }
    for (const name of ['ann', 'bob']) {
      await signIn(name);
      const isOwn = ({ personId }) => personId === store.$settings.get().personId;
      await eventually(() => {
        const own = [...store.$messages.get(), ...store.$waiting.get()].filter(isOwn).map(({ text }) => text);
        const words = [...own, store.$draft.get()].join().match(/word\d+/g) ?? [];
        expect(words.sort()).toEqual(typed[name].toSorted());
      });
    }
    await closeStores();
  });
  await fc.assert(property, { seed: 12, numRuns: 25, endOnFailure: true });
});
