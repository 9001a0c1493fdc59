import { afterEach, describe, expect, it, vi } from 'vitest';
import { $chatModes, manual, moderatedMode, registerChatMode } from '../../src/entries/store.js';
import {
  conversationWith,
  enabled,
  puppet,
  replies,
  rounds,
  scripted,
  settled,
  speakers,
  takeTurns,
} from '../support/conversation.js';
import { eventually } from '../support/waiting.js';

const undo = [];
const register = (mode) => undo.push(registerChatMode(mode));
afterEach(() => {
  undo.splice(0).forEach((unregister) => unregister());
  vi.restoreAllMocks();
});

describe('manual mode', () => {
  it('has all enabled, unmuted agents answer at once from the same history, a batch to a round', async () => {
    const adapter = scripted();
    const store = conversationWith(['ada', 'bo', 'cy', 'di'], { mode: 'manual', adapter });
    store.toggleAgent('bo');
    store.muteAgent('di', true);
    await store.send('One');
    await store.send('Two');
    expect(speakers(store)).toEqual(['ada', 'cy', 'ada', 'cy']);
    expect(rounds(store)).toEqual([1, 1, 2, 2]);
    expect(adapter.turns[2].messages).toEqual(adapter.turns[3].messages);
    expect(enabled(store)).toEqual(['ada', 'cy', 'di']);
  });

  it('lets the others finish when one fails, and retries only that one, from the same history', async () => {
    const adapter = puppet();
    const store = conversationWith(undefined, { mode: 'manual', adapter });
    void store.send('Go');
    await adapter.fail('Down', 'bo');
    await adapter.finish('A', 'ada');
    await adapter.finish('C', 'cy');
    void store.retry();
    await adapter.finish('B', 'bo');
    expect(replies(store).map(({ text, round }) => text + round)).toEqual(['A1', 'B1', 'C1']);
    expect(adapter.requests[3].turn.messages.map(({ text }) => text)).toEqual(['Go']);
  });

  it('enables new agents, and nobody else when one is removed', () => {
    const store = conversationWith(['ada', { id: 'bo', name: 'Bo', enabled: false }], { mode: 'manual' });
    store.addAgent({ name: 'Cy' });
    store.removeAgent('ada');
    expect(enabled(store)).toEqual(['cy']);
  });
});

describe('switching', () => {
  it('to round robin keeps the first enabled agent in order, in one step', () => {
    const store = conversationWith(undefined, { mode: 'manual' });
    store.toggleAgent('ada');
    store.moveAgent('cy', 0);
    const seen = [];
    store.$mode.listen((mode) => seen.push([mode, enabled(store)]));
    store.setChatMode('round-robin');
    expect(seen).toEqual([['round-robin', ['cy']]]);
  });

  it.each([[[]], [['bo']]])('changes no agent with %j enabled, either way', (ids) => {
    const store = conversationWith();
    store.processAgentIntent({ toEnable: ids, toDisable: ['ada'] });
    const agents = store.$agents.get();
    store.setChatMode('manual');
    store.enforceRoundRobinInvariant();
    store.setChatMode('round-robin');
    expect(store.$agents.get()).toBe(agents);
  });

  it('never asks a muted agent that manual mode left enabled', async () => {
    const store = conversationWith(undefined, { mode: 'manual' });
    store.muteAgent('ada', true);
    store.setChatMode('round-robin');
    await takeTurns(store, 2);
    expect(speakers(store)).toEqual(['bo', 'cy']);
  });
});

describe('a page’s own mode', () => {
  it('needs only a progression, and gets a round for as many turns as there are unmuted agents', async () => {
    register({
      name: 'backwards',
      handleConversationProgression: (agents) => ({
        toEnable: [agents.at(agents.findIndex((agent) => agent.enabled) - 1).id],
        toDisable: [],
      }),
    });
    const store = conversationWith(undefined, { mode: 'backwards' });
    await takeTurns(store, 4);
    expect([speakers(store), rounds(store)]).toEqual([
      ['ada', 'cy', 'bo', 'ada'],
      [1, 1, 1, 2],
    ]);
  });

  it.each([
    [
      'throws',
      {
        handleConversationProgression: () => {
          throw new Error('Mode broke');
        },
      },
    ],
    ['returns nothing', { handleConversationProgression: () => {} }],
    [
      'fails to plan',
      { handleConversationProgression: () => {}, planTurn: () => Promise.reject(new Error('Mode broke')) },
    ],
  ])('that %s is reported for as long as it is in use, and rotation stands in', async (_, methods) => {
    vi.spyOn(console, 'error').mockImplementation(() => {});
    register({ name: 'broken', ...methods });
    const store = conversationWith(undefined, { mode: 'broken' });
    await takeTurns(store, 2);
    expect(speakers(store)).toEqual(['ada', 'bo']);
    expect(store.$notices.get()).toMatchObject([{ kind: 'fault' }]);
    store.setChatMode('manual');
    expect(store.$notices.get()).toEqual([]);
  });

  it('takes only its own notice with it', async () => {
    vi.spyOn(console, 'error').mockImplementation(() => {});
    register({ name: 'broken', handleConversationProgression: () => {} });
    const store = conversationWith(undefined, { mode: 'broken' });
    await takeTurns(store, 1);
    store.notify({ kind: 'fault', detail: 'Something else' });
    store.setChatMode('manual');
    expect(store.$notices.get()).toEqual([{ kind: 'fault', detail: 'Something else' }]);
  });

  it('is gone once it is unregistered, also where another had taken its name meanwhile', () => {
    const before = $chatModes.get();
    const [first, second] = ['First', 'Second'].map((label) => registerChatMode({ ...manual, label }));
    first();
    expect($chatModes.get().find(({ name }) => name === 'manual').label).toBe('Second');
    second();
    expect($chatModes.get()).toEqual(before);
  });

  it('can plan turns and keep state', async () => {
    register({
      name: 'counting',
      handleConversationProgression: () => ({ toEnable: [], toDisable: [] }),
      planTurn: async ({ agents, state = 0 }) => ({ speakers: [agents[(2 * state) % 3].id], state: state + 1 }),
    });
    const store = conversationWith(undefined, { mode: 'counting' });
    await takeTurns(store, 3);
    expect(speakers(store)).toEqual(['ada', 'cy', 'bo']);
  });
});

describe('moderated mode', () => {
  const isPick = (turn) => turn.agent.name === 'Moderator';
  function moderated(pick, agents) {
    const adapter = scripted((turn, count) => (isPick(turn) ? pick(turn) : `Thought number ${count}`));
    return { adapter, store: conversationWith(agents, { mode: 'moderated', adapter }) };
  }

  it.each(['Cy', ' cy.\n', '**"Cy"**', 'I think @Cy should go next.', '`Cy`'])(
    'follows the answer %j',
    async (answer) => {
      const { store } = moderated(() => answer);
      await store.send('Go');
      expect(speakers(store)).toEqual(['cy']);
    },
  );

  it('tells names apart that begin alike', async () => {
    const { store } = moderated(() => 'Data Critic', [{ name: 'Data' }, { name: 'Data Critic' }, { name: 'Critic' }]);
    await store.send('Go');
    expect(speakers(store)).toEqual(['data-critic']);
  });

  it.each(['Ada', 'nobody'])('asks three times at most and never repeats a speaker when told %j', async (answer) => {
    const { store, adapter } = moderated(() => answer);
    await takeTurns(store, 6);
    const spoken = speakers(store);
    expect(spoken).toHaveLength(6);
    expect(spoken.filter((id, index) => id === spoken[index - 1])).toEqual([]);
    expect(adapter.turns.filter(isPick).length).toBeLessThanOrEqual(18);
  });

  it('allows repeats when asked to', async () => {
    register(moderatedMode({ allowRepeats: true, model: 'small' }));
    const { store, adapter } = moderated(() => 'Bo');
    await takeTurns(store, 2);
    expect([speakers(store), adapter.turns[0].agent.model]).toEqual([['bo', 'bo'], 'small']);
  });

  it('can hand the floor back, but not before the person has had an answer', async () => {
    const { store } = moderated(() => 'PERSON');
    await store.send('Go');
    expect(await store.run()).toEqual({ reason: 'floor-returned' });
    expect(speakers(store)).toEqual(['ada']);
  });

  it('gives way to the person’s pick and to a mention', async () => {
    const { store, adapter } = moderated(() => 'Ada');
    store.toggleAgent('cy');
    await store.nextTurn();
    await store.send('@Bo?');
    expect([speakers(store), adapter.turns.some(isPick)]).toEqual([['cy', 'bo'], false]);
  });

  it('can be stopped while the moderator thinks, and heeds a mute made meanwhile', async () => {
    const adapter = puppet();
    const store = conversationWith(undefined, { mode: 'moderated', adapter });
    const sent = store.send('Go');
    await eventually(() => expect(adapter.open()).toHaveLength(1));
    store.stop();
    await sent;
    expect([adapter.requests[0].signal.aborted, speakers(store)]).toEqual([true, []]);

    void store.nextTurn();
    await eventually(() => expect(adapter.open()).toHaveLength(1));
    store.muteAgent('cy', true);
    await adapter.finish('Cy');
    expect(speakers(store)).toEqual(['ada']);
  });
});

describe('handoff mode', () => {
  it.each([
    ['Over to @cy', 'cy'],
    ['I agree with @Bo. @Cy, do you?', 'cy'],
    ['Good. Cy, what do you think?', 'cy'],
    ['What do you think, Cy?', 'cy'],
    ['Cy is wrong about that, I fear.', 'bo'],
    ['As I, @Ada, said', 'bo'],
    ['Run `@Cy` there', 'bo'],
  ])('after %j it is %s’s turn', async (text, next) => {
    const store = conversationWith(undefined, { mode: 'handoff', adapter: scripted(() => text) });
    await store.send('Go');
    expect(enabled(store)).toEqual([next]);
  });
});

describe('council mode', () => {
  it('has everyone answer without seeing the others, then the chosen agent sum up, in one round', async () => {
    const adapter = scripted((turn) => (turn.task ? 'In sum:\nAda: yes' : `View of ${turn.agent.id}`));
    const store = conversationWith(undefined, { mode: 'council', adapter });
    store.toggleAgent('bo');
    await store.send('One');
    expect(adapter.turns.map(({ messages }) => messages.length)).toEqual([1, 1, 1, 4]);
    expect(replies(store).at(-1)).toMatchObject({ agentId: 'bo', summary: true, text: 'In sum:\nAda: yes' });
    await store.send('Two');
    expect(speakers(store).slice(4)).toEqual(['ada', 'bo', 'cy', 'bo']);
    expect(rounds(store)).toEqual([1, 1, 1, 1, 2, 2, 2, 2]);
  });

  it.each(['retry', 'skip'])('still sums up after a failed member and a %s', async (action) => {
    const adapter = scripted((_, count) => (count === 2 ? new Error('Down') : 'Fine'));
    const store = conversationWith(undefined, { mode: 'council', adapter });
    await store.send('Go');
    store[action]();
    await eventually(() =>
      expect(replies(store).at(-1)).toMatchObject({ summary: true, status: 'complete', round: 1 }),
    );
  });
});

describe.each(['round-robin', 'manual', 'handoff', 'moderated', 'council'])('in %s mode', (mode) => {
  it('no request is made for a muted agent, whoever names it or fails', async () => {
    const adapter = scripted((turn, count) =>
      turn.agent.name !== 'Moderator'
        ? `@Cy ${count} ${count * 7} ${count * 13}`
        : count % 2
          ? 'Cy'
          : new Error('Down'),
    );
    const store = conversationWith(undefined, { mode, adapter });
    store.muteAgent('cy', true);
    expect(await store.run({ turns: 20 })).toEqual({ reason: 'turns' });
    expect(speakers(store)).toHaveLength(20);
    expect(adapter.turns.map(({ agent }) => agent.id)).not.toContain('cy');
  });
});

it.each([
  ['a whole round', 'Go', { replies: 'round' }],
  ['mentions', '@Ada @Bo @Cy', {}],
])('an agent muted while it is queued by %s is not asked', async (_, text, options) => {
  const adapter = puppet();
  const store = conversationWith(undefined, { adapter, ...options });
  void store.send(text);
  await adapter.say('So');
  store.muteAgent('bo', true);
  await adapter.finish();
  await adapter.finish();
  await settled();
  expect([speakers(store), store.$floor.get().busy]).toEqual([['ada', 'cy'], false]);
});
