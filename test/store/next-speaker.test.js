import { describe, expect, it } from 'vitest';
import { memoryStorage } from '../../src/storage/memory.js';
import {
  conversationWith,
  enabled,
  outline,
  puppet,
  replies,
  rounds,
  scripted,
  settled,
  speakers,
  takeTurns,
} from '../support/conversation.js';

describe('in handoff mode', () => {
  it.each([
    ['@Bo raised cost, and @Cy raised risk. @Bo, can you give us the numbers?', 'bo'],
    ['@Cy raised risk, and @Bo raised cost. @Cy, can you give us the numbers?', 'cy'],
    ['I would like to hear from Cy.', 'cy'],
    ['That is all I have. Over to Cy.', 'cy'],
    ['**Cy**, what do you think?', 'cy'],
    ['@Cy, what do you think? Thanks again, @Bo.', 'cy'],
    ['What does Cy think?', 'cy'],
    ['Bo has spoken. How about Cy?', 'cy'],
    ['Bo, does Cy have a point?', 'bo'],
    ["Does Cy's plan work?", 'bo'],
    ['Thank you, @Cy.', 'bo'],
    ["That follows from @Cy's point.", 'bo'],
  ])('the one who is asked in %j is next', async (text, next) => {
    const store = conversationWith(undefined, { mode: 'handoff', adapter: scripted(() => text) });
    await store.send('Go');
    expect(enabled(store)).toEqual([next]);
  });

  it('agents are told how to hand over, and two cannot shut a third out', async () => {
    const adapter = scripted(({ agent }, count) => `Point ${count}. @${agent.id === 'ada' ? 'Bo' : 'Ada'}, and you?`);
    const store = conversationWith(undefined, { mode: 'handoff', adapter });
    await store.run({ rounds: 2 });
    expect(adapter.turns[0].instructions).toContain('@ and their name');
    expect(speakers(store)).toContain('cy');
  });

  it.each([
    [{ turns: 2 }, 'ada bo'],
    [{ turns: 3 }, 'ada bo cy'],
    [{ turns: 4 }, 'ada bo ada cy'],
    [{ rounds: 1 }, 'ada bo cy'],
  ])('a run of %j has everyone speak if it has room for that', async (caps, order) => {
    const adapter = scripted(({ agent }, count) => `Point ${count}. @${agent.id === 'ada' ? 'Bo' : 'Ada'}, and you?`);
    const store = conversationWith(undefined, { mode: 'handoff', adapter });
    await store.run(caps);
    expect(speakers(store).join(' ')).toBe(order);
  });

  it('editing a handoff to another name changes who is next', async () => {
    const store = conversationWith(undefined, { mode: 'handoff', adapter: scripted(() => '@Cy, and you?') });
    await store.send('Go');
    await store.editMessage(replies(store)[0].id, '@Bo, and you?');
    expect(store.$floor.get().nextIds).toEqual(['bo']);
  });
});

describe('the moderator', () => {
  const isPick = ({ agent }) => agent.name === 'Moderator';
  function moderated(pick, agents) {
    const adapter = scripted((turn) => (isPick(turn) ? pick(turn) : 'A thought'));
    return { adapter, store: conversationWith(agents, { mode: 'moderated', adapter }) };
  }

  it('gives way to a click on the agent that would have been its fallback', async () => {
    const { store, adapter } = moderated(() => 'Cy');
    store.toggleAgent('ada');
    await store.send('Go');
    expect([speakers(store), adapter.turns.some(isPick)]).toEqual([['ada'], false]);
  });

  it('says why it could not be asked, until it can', async () => {
    let answer = new Error('401: wrong key');
    const { store } = moderated(() => answer);
    await store.send('Go');
    expect(store.$floor.get().fallback.error).toContain('401: wrong key');
    answer = 'Cy';
    await store.nextTurn();
    expect(store.$floor.get().fallback).toBeUndefined();
  });

  it('uses an agent’s model where the conversation has none', async () => {
    const { store, adapter } = moderated(() => 'Bo', [{ name: 'Ada' }, { name: 'Bo', model: 'small' }]);
    await store.send('Go');
    expect(adapter.turns.find(isPick).agent.model).toBe('small');
  });

  it('says that it is choosing, and that it has handed the floor back', async () => {
    const adapter = puppet();
    const store = conversationWith(undefined, { mode: 'moderated', adapter });
    void store.send('Go');
    await settled();
    expect(store.$floor.get().choosing).toBe(true);
    await adapter.finish('Bo');
    await adapter.finish('A thought');
    void store.nextTurn();
    await adapter.finish('PERSON');
    expect(store.$floor.get()).toMatchObject({ busy: false, choosing: undefined, handedBack: true });
  });

  it.each(['Tax\\_Adviser', 'tax adviser', 'TaxAdviser.', 'Tax'])('is understood at once with %j', async (answer) => {
    const { store, adapter } = moderated(() => answer, [{ name: 'Ada' }, { id: 'tax', name: 'Tax_Adviser' }]);
    await store.send('Go');
    expect([speakers(store), adapter.turns.filter(isPick).length]).toEqual([['tax'], 1]);
  });
});

describe('the turn follows the past', () => {
  it('after the last two replies are deleted', async () => {
    const store = conversationWith();
    await takeTurns(store, 4);
    for (const { id } of replies(store).slice(-2)) await store.deleteMessage(id);
    await takeTurns(store, 2);
    expect(speakers(store)).toEqual(['ada', 'bo', 'cy', 'ada']);
    expect(rounds(store)).toEqual([1, 1, 1, 2]);
  });

  it('after Clear', async () => {
    const store = conversationWith();
    await takeTurns(store, 2);
    store.clear();
    await takeTurns(store, 3);
    expect(speakers(store)).toEqual(['ada', 'bo', 'cy']);
    expect(rounds(store)).toEqual([1, 1, 1]);
  });

  it('after a mention that opened a round is edited away', async () => {
    const store = conversationWith();
    await store.send('Hello');
    await store.send('@Ada, again');
    await store.editMessage(store.$messages.get()[2].id, 'Anyone else?');
    expect(speakers(store)).toEqual(['ada', 'bo']);
    expect(rounds(store)).toEqual([1, 1]);
  });
});

describe('the one who is named as next speaks next', () => {
  it('after a pick during a whole round', async () => {
    const adapter = puppet();
    const store = conversationWith(undefined, { adapter, replies: 'round' });
    void store.send('Go');
    await settled();
    store.toggleAgent('cy');
    for (const next of ['cy', 'bo']) {
      expect(store.$floor.get().nextIds).toEqual([next]);
      await adapter.finish();
      expect(store.$floor.get().speakingIds).toEqual([next]);
    }
  });

  it('while a message with a mention waits, and for a draft with one', async () => {
    const store = conversationWith(undefined, { adapter: puppet() });
    expect(store.whoIsNext('@Bo?').nextIds).toEqual(['bo']);
    void store.send('Go');
    void store.send('@Cy?');
    await settled();
    expect(store.$floor.get().nextIds).toEqual(['cy']);
  });
});

describe('names', () => {
  it.each(['User', ' user ', 'Ada  B', 'ADA B'])('%j is not offered beside "Ada B"', (name) => {
    const store = conversationWith([{ name: 'Ada B' }]);
    expect(store.check({ type: 'add-agent', agent: { id: 'new', name } })?.problem.code).toBe('agent-name-taken');
  });

  it('that are joined by a slash are all mentioned', async () => {
    const store = conversationWith();
    await store.send('@Bo/@Cy, what now?');
    expect(speakers(store)).toEqual(['bo', 'cy']);
  });
});

it('an agent that is added where there are only named adapters gets a backend', async () => {
  const store = conversationWith([{ name: 'Ada', backend: 'b' }], { adapter: undefined, adapters: { b: scripted() } });
  store.addAgent({ name: 'Bo' });
  await store.send('@Bo?');
  expect(replies(store)).toMatchObject([{ agentId: 'bo', status: 'complete' }]);
});

it.each([
  ['in memory', {}],
  ['before the storage has opened', { storage: memoryStorage() }],
])('actions take effect in the order of their calls, %s', async (_, options) => {
  const store = conversationWith(undefined, options);
  const calls = [store.run({ turns: 2 }), store.clear(), store.export('json'), store.send('After'), store.clear()];
  await Promise.all([...calls, store.send('Last')]);
  expect(outline(store)).toEqual(['Last', 'ada']);
});

it.each(['**Person**', 'Answer: PERSON', '<think>Bo or Cy?</think>PERSON'])(
  'a moderator that says %j hands the floor back at once',
  async (answer) => {
    const adapter = scripted((_, count) => ['Ada', 'Done.'][count - 1] ?? answer);
    const store = conversationWith(undefined, { mode: 'moderated', adapter });
    await store.send('Go');
    expect([await store.run(), adapter.turns.length]).toEqual([{ reason: 'floor-returned' }, 3]);
  },
);
