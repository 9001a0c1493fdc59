import { describe, expect, it, vi } from 'vitest';
import {
  conversationWith,
  enabled,
  outline,
  puppet,
  recordUpdates,
  replies,
  rounds,
  scripted,
  settled,
  speakers,
  takeTurns,
} from '../support/conversation.js';
import { eventually } from '../support/waiting.js';

const order = (store) => store.$agents.get().map(({ id }) => id);

describe('order', () => {
  it('goes by displayOrder, then by addedAt as an instant, then by id, and leaves its input alone', () => {
    const agents = Object.freeze(
      [
        { id: 'last', name: 'L', displayOrder: 5 },
        { id: 'b', name: 'B', displayOrder: 1, addedAt: '2026-01-01T09:00:00Z' },
        { id: 'a', name: 'A', displayOrder: 1, addedAt: '2026-01-01T09:00:00.000Z' },
        { id: 'early', name: 'E', displayOrder: 1, addedAt: '2026-01-01T10:00:00+02:00' },
      ].map(Object.freeze),
    );
    const store = conversationWith(agents);
    expect(order(store)).toEqual(['early', 'a', 'b', 'last']);
    expect(store.$agents.get().map((agent) => agent.displayOrder)).toEqual([0, 1, 2, 3]);
    expect(enabled(store)).toEqual(['early']);
  });

  it('follows an agent that is moved', async () => {
    const store = conversationWith();
    store.moveAgent('cy', 1);
    await takeTurns(store, 3);
    expect(speakers(store)).toEqual(['ada', 'cy', 'bo']);
  });
});

describe('rotation', () => {
  it('gives three agents six turns in rounds 1, 1, 1, 2, 2, 2', async () => {
    const store = conversationWith();
    await store.send('Go');
    await takeTurns(store, 5);
    expect(speakers(store)).toEqual(['ada', 'bo', 'cy', 'ada', 'bo', 'cy']);
    expect(rounds(store)).toEqual([1, 1, 1, 2, 2, 2]);
    expect(store.$round.get()).toBe(3);
  });

  it('is one notification, with one agent enabled', async () => {
    const store = conversationWith();
    const seen = [];
    store.$agents.listen(() => seen.push(enabled(store)));
    await store.send('Go');
    expect(seen).toEqual([['bo']]);
  });

  it('does not notify with a single agent, and does nothing with none', async () => {
    const store = conversationWith(['ada']);
    const listener = vi.fn();
    store.$agents.listen(listener);
    await takeTurns(store, 3);
    expect(speakers(store)).toEqual(['ada', 'ada', 'ada']);
    expect(listener).not.toHaveBeenCalled();

    const empty = conversationWith([]);
    empty.handleConversationProgression();
    await empty.nextTurn();
    expect(empty.$messages.get()).toEqual([]);
  });

  it('uses no timers', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'setInterval'] });
    const store = conversationWith();
    await store.send('Go');
    expect([enabled(store), vi.getTimerCount()]).toEqual([['bo'], 0]);
    vi.useRealTimers();
  });

  it('announces thinking, streaming and complete, once each, with the rotation already made', async () => {
    const store = conversationWith(undefined, { adapter: scripted(() => ['One ', 'two']) });
    const updates = recordUpdates(store);
    store.subscribeToAgentUpdates(({ status }) => status === 'complete' && updates.push(enabled(store)[0]));
    await store.send('Go');
    expect(updates).toEqual(['ada thinking', 'ada streaming', 'ada complete', 'bo']);
  });

  it('lets one agent speak when two requests overlap', async () => {
    const store = conversationWith();
    await Promise.all([store.nextTurn(), store.nextTurn()]);
    expect(speakers(store)).toEqual(['ada']);
  });

  it('treats an empty send as the next turn', async () => {
    const store = conversationWith();
    await store.send(' \n');
    expect(outline(store)).toEqual(['ada']);
  });
});

describe('overrides', () => {
  async function duringReply(act) {
    const adapter = puppet();
    const store = conversationWith(undefined, { adapter });
    void store.send('Go');
    await adapter.say('So');
    act(store);
    await adapter.finish();
    return store;
  }

  it('leave the agent that was picked during a reply to speak next', async () => {
    const store = await duringReply((store) => store.toggleAgent('cy'));
    expect(enabled(store)).toEqual(['cy']);
    expect(store.$floor.get()).toMatchObject({ nextIds: ['cy'], picked: true });
  });

  it('leave nobody enabled when the speaker was turned off', async () => {
    expect(enabled(await duringReply((store) => store.toggleAgent('ada')))).toEqual([]);
  });

  it('give the speaker another turn when it is picked again', async () => {
    const store = await duringReply((store) => [store.toggleAgent('ada'), store.toggleAgent('ada')]);
    expect(enabled(store)).toEqual(['ada']);
    expect(store.$round.get()).toBe(2);
  });

  it('do not skip anyone when the speaker is muted during its reply', async () => {
    expect(enabled(await duringReply((store) => store.muteAgent('ada', true)))).toEqual(['bo']);
  });

  it('are where later rotation goes on from', async () => {
    const store = conversationWith();
    store.toggleAgent('cy');
    await takeTurns(store, 2);
    expect(speakers(store)).toEqual(['cy', 'ada']);
    expect(store.$floor.get().picked).toBe(false);
  });

  it('never leave two agents enabled after two quick toggles', () => {
    const store = conversationWith();
    store.toggleAgent('bo');
    store.toggleAgent('cy');
    expect(enabled(store)).toEqual(['cy']);
    store.toggleAgent('cy');
    expect(enabled(store)).toEqual([]);
  });

  it('open a new round only while the pick is at or before the last speaker', async () => {
    const store = conversationWith();
    await takeTurns(store, 2);
    store.toggleAgent('ada');
    expect(store.$round.get()).toBe(2);
    store.toggleAgent('cy');
    expect(store.$round.get()).toBe(1);
  });

  it('show who comes after the speaker', async () => {
    const adapter = puppet();
    const store = conversationWith(undefined, { adapter });
    void store.send('Go');
    expect(store.$floor.get()).toMatchObject({ busy: true, speakingIds: ['ada'], nextIds: ['bo'], picked: false });
  });
});

describe('adding, removing and muting', () => {
  it('enables the first agent of an empty conversation, and seats later ones at the end, disabled', () => {
    const store = conversationWith([]);
    expect([store.addAgent({ name: 'Data Critic' }), store.addAgent({ name: 'Data Critic' })]).toEqual([
      'data-critic',
      'data-critic-2',
    ]);
    expect(enabled(store)).toEqual(['data-critic']);
  });

  it('enables the starting agent that asks for it, and only one', () => {
    const store = conversationWith([
      'ada',
      { id: 'bo', name: 'Bo', enabled: true },
      { id: 'cy', name: 'Cy', enabled: true },
    ]);
    expect(enabled(store)).toEqual(['bo']);
  });

  it('hands a removed speaker’s turn to its unmuted successor, stops its reply and keeps its messages', async () => {
    const adapter = puppet();
    const store = conversationWith(['ada', { id: 'bo', name: 'Bo', color: 'teal' }, 'cy', 'di'], { adapter });
    store.toggleAgent('bo');
    store.muteAgent('cy', true);
    const sent = store.send('Go');
    await adapter.say('Half');
    store.removeAgent('bo');
    await sent;
    expect(enabled(store)).toEqual(['di']);
    expect(adapter.requests[0].signal.aborted).toBe(true);
    expect(replies(store)).toMatchObject([{ name: 'Bo', color: 'teal', text: 'Half', status: 'stopped' }]);
  });

  it('skips a muted agent and gives it its seat back when unmuted', async () => {
    const store = conversationWith();
    store.muteAgent('bo', true);
    await takeTurns(store, 2);
    store.muteAgent('bo', false);
    await takeTurns(store, 2);
    expect(speakers(store)).toEqual(['ada', 'cy', 'ada', 'bo']);
  });

  it('lets the person pick a muted agent for one turn', async () => {
    const store = conversationWith(['ada']);
    store.muteAgent('ada', true);
    store.toggleAgent('ada');
    await takeTurns(store, 2);
    expect(speakers(store)).toEqual(['ada']);
  });

  it.each([
    ['unmuted', ['ada', 'bo'], (store) => store.muteAgent('bo', false), 'bo'],
    ['added beside muted ones', ['ada'], (store) => store.addAgent({ name: 'Di' }), 'di'],
    ['added to none', [], (store) => store.addAgent({ name: 'Di' }), 'di'],
  ])('keeps a message that nobody can answer, and answers once an agent is %s', async (_, ids, mend, speaker) => {
    const store = conversationWith(ids);
    for (const id of ids) store.muteAgent(id, true);
    await store.send('hello');
    expect(store.$floor.get()).toMatchObject({ busy: false, nextIds: [] });
    mend(store);
    await store.send('again');
    expect(outline(store)).toEqual(['hello', 'again', speaker]);
  });

  it('names an unknown agent or mode, a missing name and a doubled id', () => {
    const store = conversationWith();
    expect(() => store.toggleAgent('zed')).toThrow('"zed"');
    expect(() => store.setChatMode('shuffle')).toThrow(/"shuffle".*round-robin/);
    expect(() => store.addAgent({ name: ' ' })).toThrow('needs a name');
    expect(() => store.addAgent({ id: 'ada', name: 'Other' })).toThrow('"ada"');
  });

  it('never keeps a key that was put into an agent’s description', () => {
    const store = conversationWith([{ name: 'Ada', apiKey: 'sk-secret' }]);
    store.updateAgent('ada', { model: 'm', headers: { authorization: 'sk-secret' } });
    expect(JSON.stringify(store.$agents.get())).not.toContain('sk-secret');
  });
});

describe('a whole round of replies', () => {
  it('has every unmuted agent answer once, in order, from wherever the turn is', async () => {
    const store = conversationWith(['ada', 'bo', 'cy', 'di'], { replies: 'round' });
    store.muteAgent('di', true);
    store.toggleAgent('bo');
    await store.send('Go');
    expect(speakers(store)).toEqual(['bo', 'cy', 'ada']);
  });

  it('calls nobody else after a stop, and takes the next message', async () => {
    const adapter = puppet();
    const store = conversationWith(undefined, { adapter, replies: 'round' });
    const sent = store.send('Go');
    await adapter.say('Five words so far here');
    store.stop();
    adapter.requests[0].push([' and more']);
    await sent;
    await settled();
    expect(replies(store)).toMatchObject([{ text: 'Five words so far here', status: 'stopped' }]);
    expect(adapter.requests).toHaveLength(1);
    void store.send('Again');
    for (let turn = 0; turn < 3; turn++) await adapter.finish();
    expect(speakers(store)).toEqual(['ada', 'ada', 'bo', 'cy']);
  });

  it.each([
    ['retry', ['ada', 'bo', 'cy']],
    ['skip', ['ada', 'bo', 'cy']],
  ])('goes on after %s', async (action, expected) => {
    const adapter = scripted((_, count) => (count === 2 ? new Error('Down') : 'Fine'));
    const store = conversationWith(undefined, { adapter, replies: 'round' });
    await store.send('Go');
    store[action]();
    await eventually(() => expect(store.$floor.get().busy).toBe(false));
    expect(speakers(store)).toEqual(expected);
    expect(rounds(store)).toEqual([1, 1, 1]);
    expect(enabled(store)).toEqual(['ada']);
  });
});
