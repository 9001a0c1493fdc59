import fc from 'fast-check';
import { afterEach, expect, it, vi } from 'vitest';
import { memoryStorage } from '../../src/storage/memory.js';
import { openConversation } from '../../src/store/index.js';
import { RecordsAuthority } from '../../src/sync/records/index.js';
import { conversationWith, enabled, puppet, settled } from '../support/conversation.js';

afterEach(() => vi.useRealTimers());

const ACTIONS = [
  'toggle',
  'add',
  'remove',
  'mute',
  'move',
  'mode',
  'send',
  'send',
  'next',
  'stop',
  'retry',
  'skip',
  'resend',
];
const REPLIES = ['say', 'complete', 'complete', 'complete', 'fail', 'duplicate'];
const STORAGE = ['refuse', 'throw', 'lose-answer', 'delay', 'heal', 'heal'];
const step = (kinds) =>
  fc.record({ kind: fc.constantFrom(...kinds), pick: fc.nat(50), store: fc.nat(1), wait: fc.boolean() });

const openOn = (storage, options = {}) =>
  openConversation(options, (conversation) => new RecordsAuthority(conversation, storage));

/** A conversation on a storage that misbehaves on request, with the rules checked at every notification. */
async function createWorld(storeCount) {
  const inner = memoryStorage();
  const world = {
    inner,
    adapter: puppet(),
    fault: undefined,
    delayed: [],
    finishes: [],
    sent: [],
    promises: [],
    breaches: [],
  };
  const storage = {
    ...inner,
    async write(id, commit) {
      const { fault } = world;
      if (fault === 'refuse') return { refused: 'No.' };
      if (fault === 'throw') throw new Error('Down');
      if (fault === 'delay') await new Promise((resolve) => world.delayed.push(resolve));
      const result = await inner.write(id, commit);
      world.finishes.push(...commit.changes.filter(({ type }) => type === 'finish'));
      if (fault === 'lose-answer') throw new Error('Lost');
      return result;
    },
  };
  const agents = ['Ada', 'Bo', 'Cy'].map((name) => ({ name }));
  world.opened = Array.from({ length: storeCount }, () => openOn(storage, { agents, adapter: world.adapter }));
  for (const { store } of world.opened) {
    await store.ready;
    const ended = new Set();
    store.subscribeToAgentUpdates(({ turnId, status }) => {
      if (status !== 'complete') return;
      if (ended.has(turnId)) world.breaches.push(`Turn ${turnId} was announced twice`);
      ended.add(turnId);
    });
    for (const atom of [store.$agents, store.$mode, store.$messages])
      atom.listen(() => world.breaches.push(...breachesOf(store)));
  }
  return world;
}

function breachesOf(store) {
  const [agents, messages, floor] = [store.$agents.get(), store.$messages.get(), store.$floor.get()];
  const streaming = messages.filter(({ status }) => status === 'streaming');
  const rules = {
    'at most one agent is enabled': store.$mode.get() === 'manual' || enabled(store).length <= 1,
    'agents are in order': agents.every(
      (agent, index) => index === 0 || agents[index - 1].displayOrder < agent.displayOrder,
    ),
    'no message is doubled': new Set(messages.map(({ id }) => id)).size === messages.length,
    'each message follows its parent': messages.every(
      (message, index) => message.parentId === (messages[index - 1]?.id ?? null),
    ),
    'rounds go up one at a time': messages.every(({ round }, index) =>
      [0, 1].includes(round - (messages[index - 1]?.round ?? 1)),
    ),
    'exactly the speakers are streaming':
      streaming
        .map(({ agentId }) => agentId)
        .sort()
        .join() === floor.speakingIds.toSorted().join(),
    'nothing waits for a turn that is not running':
      floor.busy || store.$waiting.get().every(({ waitsFor }) => waitsFor !== 'turn'),
  };
  return Object.keys(rules).filter((rule) => !rules[rule]);
}

function heal(world) {
  world.fault = undefined;
  for (const release of world.delayed.splice(0)) release();
}

function act(world, { kind, pick, store: index }) {
  const { store, conversation } = world.opened[index % world.opened.length];
  const oneOf = (items) => items[pick % items.length];
  const agent = oneOf(store.$agents.get());
  const request = oneOf(world.adapter.open());
  const actions = {
    toggle: () => agent && store.toggleAgent(agent.id),
    add: () => store.addAgent({ name: `New ${pick}` }),
    remove: () => agent && store.removeAgent(agent.id),
    mute: () => agent && store.muteAgent(agent.id, !agent.muted),
    move: () => agent && store.moveAgent(agent.id, pick % 4),
    mode: () => store.setChatMode(oneOf(['manual', 'round-robin'])),
    send: () => store.send(world.sent[world.sent.push(`Message ${world.sent.length}`) - 1]),
    next: () => store.nextTurn(),
    stop: () => store.stop(),
    retry: () => store.retry(),
    skip: () => store.skip(),
    resend: () => store.sendWaiting(oneOf(store.$waiting.get())?.id),
    say: () => request?.push(['word ']),
    complete: () => request?.push(['Done.', null]),
    fail: () => request?.push([new Error('Broke')]),
    duplicate() {
      const finish = oneOf(world.finishes.filter(({ owner }) => owner === conversation.owner));
      const before = conversation.state;
      if (finish) void conversation.dispatch(finish);
      expect(conversation.state).toBe(before);
    },
    heal: () => heal(world),
  };
  world.promises.push(Promise.resolve((actions[kind] ?? (() => (world.fault = kind)))()));
}

/** Lets the storage recover and every turn end, then checks that nothing was lost. */
async function expectAllWell(world) {
  heal(world);
  const stores = world.opened.map(({ store }) => store);
  // A refused change is offered again with the next one.
  for (const store of stores) store.rename('End');
  for (let round = 0; round < 3 || stores.some((store) => store.$floor.get().busy); round++) {
    expect(round).toBeLessThan(100);
    for (const request of world.adapter.open()) request.push(['Done.', null]);
    await vi.advanceTimersByTimeAsync(10_000);
    await settled();
  }
  await Promise.all(world.promises);
  const reopened = openOn(world.inner).store;
  await reopened.ready;
  for (const store of stores) {
    const kept = [...store.$messages.get().filter(({ role }) => role === 'user'), ...store.$waiting.get()];
    expect(kept.map(({ text }) => text).sort()).toEqual(world.sent.toSorted());
    expect(store.$save.get()).toBe('saved');
    expect(store.$messages.get()).toEqual(reopened.$messages.get());
    if (world.sent.length > 0) expect(store.$agents.get()).toEqual(reopened.$agents.get());
  }
  const turnIds = world.adapter.requests.map(({ turn }) => turn.id);
  expect(new Set(turnIds).size).toBe(turnIds.length);
  expect(world.breaches).toEqual([]);
  await Promise.all([reopened, ...stores].map((store) => store.destroy()));
}

const options = { seed: Number(process.env.SEED ?? 2), numRuns: Number(process.env.RUNS ?? 150) };

it.each([1, 2])(
  'the rules hold after every step of random interleavings on %i store(s)',
  async (storeCount) => {
    // Loads the code that comes on demand, which the fake clock would not wait for.
    const warm = conversationWith(undefined, { storage: memoryStorage() });
    for (const text of ['One', 'Two']) await warm.send(text);
    await warm.destroy();
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    const steps = fc.array(step([...ACTIONS, ...REPLIES, ...STORAGE]), { minLength: 10, maxLength: 60, size: 'max' });
    await fc.assert(
      fc.asyncProperty(steps, async (list) => {
        const world = await createWorld(storeCount);
        for (const next of list) {
          act(world, next);
          if (next.wait) await settled();
          expect([...world.breaches, ...world.opened.flatMap(({ store }) => breachesOf(store))]).toEqual([]);
        }
        await expectAllWell(world);
      }),
      options,
    );
  },
  600_000,
);

it('the enabled agent is always the one that a plain reading of the rules gives', async () => {
  const steps = fc.array(
    step(['toggle', 'mute', 'move', 'remove', 'next', 'next', 'complete', 'complete', 'fail', 'stop']),
    { maxLength: 40, size: 'max' },
  );
  await fc.assert(
    fc.asyncProperty(steps, async (list) => {
      const world = await createWorld(1);
      const [{ store }] = world.opened;
      let wasOverridden = false;
      for (const next of list) {
        const before = store.$agents.get();
        const [current] = enabled(store);
        const [speaker] = store.$floor.get().speakingIds;
        const target = before[next.pick % before.length];
        const seat = before.findIndex(({ id }) => id === current);
        const successor = (excluded) =>
          [...before.slice(seat + 1), ...before.slice(0, seat + 1)].find(({ id, muted }) => !muted && id !== excluded)
            ?.id;

        let expected = current;
        if (next.kind === 'toggle' && target) expected = target.id === current ? undefined : target.id;
        if (next.kind === 'remove' && target && target.id === current) expected = successor(current);
        if (next.kind === 'mute' && target?.muted === false && target.id === current) expected = successor(current);
        if (next.kind === 'mute' && target?.muted && !current && before.every(({ muted }) => muted))
          expected = target.id;
        if (next.kind === 'complete' && speaker && speaker === current && !wasOverridden) expected = successor();
        wasOverridden = !!speaker && (wasOverridden || next.kind === 'toggle');

        act(world, next);
        await settled();
        await vi.dynamicImportSettled();
        expect(enabled(store)[0]).toBe(expected);
      }
      await store.destroy();
    }),
    { ...options, numRuns: Math.ceil(options.numRuns / 3) },
  );
}, 600_000);
