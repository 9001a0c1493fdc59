import { describe, expect, it, vi } from 'vitest';
import { chatHistory } from '../../src/core/index.js';
import { memoryStorage } from '../../src/storage/memory.js';
import { conversationWith, enabled, puppet, replies, scripted, settled } from '../support/conversation.js';
import { ballot, decisionsIn, isReview, tableThatVotes, voters, YES_NO } from '../support/voting.js';
import { eventually } from '../support/waiting.js';

const SPLIT = { ada: 'yes', bo: 'no', cy: ['yes', 'no'] };
const DOWN = new Error('Down');
const opened = (adapter, count) => eventually(() => expect(adapter.open()).toHaveLength(count));

describe('a vote', () => {
  it('that is unanimous takes one request for each agent', async () => {
    const { store, adapter } = tableThatVotes({ ada: 'no', bo: 'no', cy: 'no' });
    const tally = { yes: 0, no: 3 };
    expect(await store.decide('Ship?', YES_NO)).toMatchObject({ choice: 'no', tally, firstTally: tally, dissent: [] });
    expect(adapter.turns.map(({ messages }) => messages.length)).toEqual([1, 1, 1]);
    expect(adapter.turns[0].output.properties.choice.enum).toEqual(['yes', 'no']);
  });

  it('counts an agent that has yet to answer a whisper, and does not show it the whisper', async () => {
    const { store, adapter } = tableThatVotes({ ada: 'no', bo: 'no', cy: 'no' }, { mode: 'decide', ...YES_NO });
    await store.send('Between us', { to: ['bo', 'cy'] });
    await store.nextTurn();
    expect(decisionsIn(store)).toMatchObject([{ tally: { yes: 0, no: 3 } }]);
    const cast = replies(store).find(({ agentId }) => agentId === 'cy');
    const given = [adapter.turns.filter(({ agent }) => agent.id === 'cy'), await store.briefingOf(cast.id)];
    expect(JSON.stringify(given)).not.toContain('Between us');
  });

  it.each([
    ['deleted', (store, id) => store.deleteMessage(id)],
    ['left out', (store, id) => store.excludeMessage(id, true)],
  ])('has no ballot %s while its decision still quotes it', async (_, remove) => {
    const { store } = tableThatVotes({ ada: 'no', bo: 'no' });
    await store.decide('Ship?', YES_NO);
    const [, cast, , result] = store.$messages.get();
    await expect(remove(store, cast.id)).rejects.toThrow('The decision below quotes this answer.');
    await remove(store, result.id);
    await remove(store, cast.id);
    expect(store.$messages.get().filter(({ excluded }) => !excluded)).toHaveLength(2);
  });

  it('that is split is taken once more, and keeps the minority', async () => {
    const { store, adapter } = tableThatVotes(SPLIT);
    const decision = await store.decide('Ship?', YES_NO);
    expect(decision).toMatchObject({
      choice: 'no',
      tally: { yes: 1, no: 2 },
      firstTally: { yes: 2, no: 1 },
      dissent: ['ada'],
      changed: ['cy'],
      usage: { inputTokens: 60, cost: 1.5 },
      requests: 6,
    });
    expect(decision.ballots[0]).toEqual({ agentId: 'ada', choice: 'yes', reason: 'It seems so.' });
    expect([adapter.turns.length, decisionsIn(store)]).toEqual([6, [decision]]);
    expect(store.$stats.get().agents.cy.record).toEqual({ decisions: 1, majority: 1, dissent: 0, changed: 1 });
    expect(store.$stats.get().agents.ada.record).toEqual({ decisions: 1, majority: 0, dissent: 1, changed: 0 });
  });

  it.each([
    ['tie', { ada: 'yes', bo: 'no' }, undefined],
    ['not-unanimous', SPLIT, 'unanimous'],
    ['too-few-ballots', { ada: 'yes', bo: DOWN, cy: 'maybe' }, undefined],
  ])('can end as %s', async (outcome, votes, rule) => {
    const { store } = tableThatVotes(votes);
    expect(await store.decide('Ship?', { ...YES_NO, rule })).toMatchObject({ choice: null, outcome });
  });

  it('counts a failure and a twice invalid ballot as abstentions, and stands with half of the ballots', async () => {
    const { store, adapter } = tableThatVotes({ ada: 'yes', bo: DOWN, cy: 'maybe', di: 'yes' });
    const { choice, ballots } = await store.decide('Ship?', YES_NO);
    expect([choice, ballots[1], ballots[2].choice]).toEqual([
      'yes',
      { agentId: 'bo', choice: null, reason: 'Down' },
      null,
    ]);
    expect(adapter.turns.map(({ agent }) => agent.id).sort()).toEqual(['ada', 'bo', 'cy', 'cy', 'di']);
  });

  it('takes options as people type them, and any word as one', async () => {
    const { store } = tableThatVotes({ ada: '__proto__', bo: '__proto__' }, { storage: memoryStorage() });
    const { tally } = await store.decide('Which?', { options: [' __proto__ ', '', 'Constructor', 'constructor'] });
    expect(Object.entries(tally)).toEqual([
      ['__proto__', 2],
      ['Constructor', 0],
    ]);
  });

  it.each([
    [{ options: ['yes', 'Yes '] }, 'two different options'],
    [{ options: 'yes, no' }, '"options" takes a value such as'],
    [{ options: Array.from({ length: 101 }, (_, index) => `${index}`) }, 'The limit is 100'],
    [{ ...YES_NO, rule: 'most' }, 'Unknown rule "most"'],
    [{}, 'at least three agents'],
    [{ ...YES_NO, to: ['ada'] }, 'Stop whispering'],
  ])('is refused, with nothing posted, for %j', async (given, message) => {
    const { store } = tableThatVotes({ ada: 'yes', bo: 'yes' });
    await expect(store.decide('Ship?', given)).rejects.toThrow(message);
    expect(store.$messages.get()).toEqual([]);
  });
});

describe('store.decide', () => {
  it.each(['round-robin', 'manual', 'handoff', 'moderated', 'council', 'team', 'decide', 'debate'])(
    'asks every unmuted agent in %s mode, and leaves the turn alone',
    async (mode) => {
      const { store, adapter } = tableThatVotes({ ...SPLIT, di: 'yes' }, { mode });
      store.muteAgent('di', true);
      const before = enabled(store);
      expect(await store.decide('@Ada, ship?', YES_NO)).toMatchObject({ tally: { yes: 1, no: 2 } });
      expect([enabled(store), store.$mode.get(), adapter.turns.length]).toEqual([before, mode, 6]);
      expect(adapter.turns.filter(({ tools, instructions }) => tools.length || instructions.includes('@'))).toEqual([]);
    },
  );

  it('waits for a running reply, and each call gets its own decision', async () => {
    const adapter = scripted(({ output }) => (output ? ballot(output.properties.choice.enum[0]) : 'Hello'));
    const store = conversationWith(undefined, { adapter });
    const calls = [store.send('Hi'), store.decide('One?', YES_NO), store.decide('Two?', { options: ['a', 'b'] })];
    expect((await Promise.all(calls)).map((decision) => decision?.choice)).toEqual([undefined, 'yes', 'a']);
  });

  it('reaches later speakers and both exports, and survives an import', async () => {
    const { store, adapter } = tableThatVotes(SPLIT);
    const decision = await store.decide('Ship?', YES_NO);
    await store.send('Why?');
    expect(adapter.turns.at(-1).messages.at(-2).text).toContain('Decided: no.');
    expect(await store.export('markdown')).toMatch(/Decided: no[^]*Ada chose yes, dissents[^]*changed from yes/);
    const other = conversationWith();
    await other.import(await store.export('json'));
    expect(decisionsIn(other)).toEqual([decision]);
  });

  it('leaves later replies their lines that start with "Decision:", and shows an agent its own ballot in words', async () => {
    const { store } = tableThatVotes(SPLIT);
    await store.decide('Ship?', YES_NO);
    const adapter = scripted(() => 'To sum up.\n\nDecision: we wait.');
    store.configure({ adapter });
    await store.send('And now?');
    expect(replies(store).at(-1).text).toContain('Decision: we wait.');
    expect(adapter.turns[0].messages.slice(1, 3).map(({ text }) => text)).toEqual([
      '**yes**\n\nIt seems so.',
      ballot('no'),
    ]);
  });

  it('is counted again when a ballot is written again or the question edited, and lets no ballot be edited', async () => {
    const votes = { ...SPLIT };
    const { store, adapter } = tableThatVotes(votes);
    await store.decide('Ship?', YES_NO);
    votes.cy = 'yes';
    await store.regenerate(replies(store)[5].id);
    expect([decisionsIn(store), adapter.turns.length]).toMatchObject([[{ choice: 'yes' }], 7]);
    for (const { id } of replies(store).slice(-2))
      await expect(store.editMessage(id, ballot('no'))).rejects.toThrow('ballot');
    await expect(store.regenerate(replies(store)[0].id, { agentId: 'bo' })).rejects.toThrow('ballot');
    await store.editMessage(store.$messages.get()[0].id, 'Ship today?');
    expect([decisionsIn(store).length, adapter.turns.length]).toEqual([1, 13]);
  });
});

describe('decide mode', () => {
  it('decides each message, by the options of the moment at which it began', async () => {
    const adapter = scripted(({ output, agent }) => {
      store.setModeSettings({ options: ['a', 'b'] });
      return ballot(output.properties.choice.enum[Number(agent.id === 'cy')]);
    });
    const store = conversationWith(undefined, { adapter, mode: 'decide', ...YES_NO });
    await store.send('One?');
    await store.send('Two?');
    expect(decisionsIn(store).map(({ choice }) => choice)).toEqual(['yes', 'a']);
    expect(store.$messages.get().at(-1).round).toBe(2);
  });

  it('says what is missing before it pays for anything', async () => {
    const { store, adapter } = tableThatVotes({ ada: 'yes', bo: 'yes' }, { mode: 'decide' });
    await store.send('Ship?');
    expect([store.$notices.get()[0].problem.code, adapter.turns]).toEqual(['too-few-to-rank', []]);
    store.setModeSettings(YES_NO);
    await store.nextTurn();
    expect([decisionsIn(store).length, store.$notices.get()]).toEqual([1, []]);
  });
});

describe('without options', () => {
  const ANSWERS = { ada: 'Forty', bo: 'Forty-two', cy: 'Nine', di: 'Ten' };
  const rankers = (fails) =>
    scripted((turn) => {
      if (!turn.output) return turn.agent.id === fails ? DOWN : ANSWERS[turn.agent.id];
      const shown = turn.messages.filter(({ name }) => name.startsWith('Answer'));
      const ranking = shown.toSorted((a, b) => b.text.length - a.text.length).map(({ name }) => name);
      return JSON.stringify({ reason: `${ranking[0]} is best.`, ranking });
    });

  it('each ranks the answers other than its own, and the best mean place wins', async () => {
    const adapter = rankers();
    const decision = await conversationWith(undefined, { adapter }).decide('How many?');
    expect(decision).toMatchObject({
      choice: 'bo',
      answer: 'Forty-two',
      places: { ada: 1.5, bo: 1, cy: 2 },
      dissent: [],
    });
    expect(decision.ballots[0]).toEqual({ agentId: 'ada', choice: 'bo', reason: 'Bo is best.', ranking: ['bo', 'cy'] });
    for (const { agent, messages } of adapter.turns.slice(3))
      expect(messages.map(({ text }) => text)).not.toContain(ANSWERS[agent.id]);
  });

  it.each([
    [['ada', 'bo', 'cy', 'di'], 'bo', 7],
    [['ada', 'bo', 'di'], null, 3],
  ])('of %j, the last failing, the rest rank only if they are three', async (agents, choice, requests) => {
    const decision = await conversationWith(agents, { adapter: rankers('di') }).decide('How many?');
    expect(decision).toMatchObject({ choice, requests });
    expect(decision.ballots.at(-1)).toEqual({ agentId: 'di', choice: null, reason: 'Down' });
  });
});

describe('a review', () => {
  async function reviewOf(reason, agents, options = YES_NO.options) {
    const adapter = scripted(({ agent }) =>
      ballot(options[Number(agent.id === 'a')], agent.id === 'a' ? reason : agent.id),
    );
    const store = conversationWith(
      [
        { id: 'a', ...agents },
        { id: 'b', name: 'Bo' },
        { id: 'c', name: 'Cy' },
      ],
      { adapter },
    );
    await store.decide('Which?', { options });
    return adapter.turns.filter(isReview);
  }

  it.each([
    ['As Security, I say that security matters.', { name: 'Security' }, 'As [name], I say that security matters.'],
    ['ada here. ADA was in Canada.\n— ada', { name: 'Ada' }, '[name] here. [name] was in Canada.\n— [name]'],
    ['I am Grace, and Grace Hopper agrees.', { name: 'Grace Hopper' }, 'I am [name], and [name] agrees.'],
    ["As ada said, ada's plan is best. -- ada", { name: 'Ada' }, "As [name] said, [name]'s plan is best. -- [name]"],
    ['This is Ada. I am with ada lovelace.', { name: 'Ada Lovelace' }, 'This is [name]. I am with [name].'],
    ['Lovelace thinks so, unlike Ada.', { name: 'Ada Lovelace' }, '[name] thinks so, unlike [name].'],
    ['This is the best plan.', { name: 'The Skeptic' }, 'This is the best plan.'],
    ['I am Claude, and like Claude Monet.', { name: 'Ada', model: 'claude-4' }, 'I am [name], and like Claude Monet.'],
    ['私は花子です。', { name: '花子' }, '私は[name]です。'],
    [
      '**Tax\\_Adviser** (C++) runs on Qwen3:8b.',
      { name: 'Tax_Adviser', model: 'hub/qwen3:8b' },
      '**[name]** (C++) runs on [name].',
    ],
  ])('is not given the name or model in %j', async (reason, agent, shown) => {
    const [, review] = await reviewOf(reason, agent);
    expect(review.messages.map(({ text }) => text)).toContain(ballot('no', shown));
  });

  it('keeps an option that is an agent’s name', async () => {
    const [, review] = await reviewOf('Because.', { name: 'Ada' }, ['Bo', 'Ada']);
    expect(review.messages.map(({ text }) => text)).toContain(ballot('Ada', 'Because.'));
  });

  it('has an order of its own, and a backend’s thread of its own', async () => {
    const reviews = await reviewOf('a', { name: 'Ada' });
    expect(new Set(reviews.map((turn) => chatHistory(turn)[0].text)).size).toBe(3);
    expect(reviews.filter(({ threadId, id }) => threadId.endsWith(id))).toHaveLength(3);
  });
});

describe.each([0, 3])('after %i ballots and one more, a decision resumes where it was', (before) => {
  async function underWay(options) {
    const adapter = puppet();
    const store = conversationWith(undefined, { adapter, ...options });
    const decided = store.decide('Ship?', YES_NO);
    for (const [index, choice] of ['yes', 'no', 'yes', 'yes'].slice(0, before + 1).entries()) {
      await opened(adapter, 3 - (index % 3));
      await adapter.finish(ballot(choice));
    }
    return { store, decided };
  }
  const rest = () => voters({ ada: 'yes', bo: 'no', cy: 'yes' });

  it.each(['retry', 'nextTurn', 'run'])('with %s after a stop', async (action) => {
    const { store, decided } = await underWay();
    store.stop();
    expect(await decided).toMatchObject({ choice: null, outcome: 'unfinished' });
    const adapter = rest();
    store.configure({ adapter });
    await store[action](action === 'run' ? { turns: 5 - before } : undefined);
    expect([adapter.turns.length, decisionsIn(store)]).toMatchObject([5 - before, [{ tally: { yes: 2, no: 1 } }]]);
  });

  it.each(['retry', 'nextTurn'])('with %s after a stop and a whisper', async (action) => {
    const { store, decided } = await underWay();
    store.stop();
    await decided;
    const adapter = rest();
    store.configure({ adapter });
    await store.send('Between us', { to: ['cy'] });
    await store[action]();
    expect([adapter.turns.length, decisionsIn(store)]).toMatchObject([6 - before, [{ tally: { yes: 2, no: 1 } }]]);
  });

  it('after a reload', async () => {
    const storage = memoryStorage();
    await (await underWay({ storage })).store.destroy();
    const adapter = rest();
    const store = conversationWith(undefined, { adapter, storage });
    await store.retry();
    expect([adapter.turns.length, decisionsIn(store)]).toMatchObject([5 - before, [{ tally: { yes: 2, no: 1 } }]]);
  });

  it('with abstentions after a skip', async () => {
    const { store } = await underWay();
    store.stop();
    await settled();
    store.skip();
    await eventually(() => expect(decisionsIn(store)).toMatchObject([{ outcome: 'too-few-ballots' }]));
  });
});

it.each([{ turns: 1 }, { turns: 2 }, { turns: 3 }, { maxCost: 0.5 }])(
  'runs with the cap %j add up to one decision, in which no first answer saw another',
  async (caps) => {
    const { store, adapter } = tableThatVotes(SPLIT, {
      mode: 'decide',
      ...YES_NO,
      messages: [{ role: 'user', text: 'Ship?' }],
    });
    await store.run(caps);
    expect([adapter.turns.length, store.$floor.get().resumable]).toEqual([caps.turns ?? 3, true]);
    for (let runs = 1; runs < 6 / (caps.turns ?? 3); runs++) await store.run(caps);
    expect(decisionsIn(store)).toMatchObject([{ choice: 'no', changed: ['cy'] }]);
    expect(adapter.turns.map(({ messages }) => messages.length)).toEqual([1, 1, 1, 4, 4, 4]);
    expect(
      new Set(
        replies(store)
          .slice(0, 6)
          .map(({ groupId }) => groupId),
      ).size,
    ).toBe(2);
  },
);

it('store.decide follows the rule that is set, unless it is given another', async () => {
  const { store } = tableThatVotes(SPLIT, { rule: 'unanimous' });
  expect((await store.decide('Ship?', YES_NO)).outcome).toBe('not-unanimous');
  expect((await store.decide('Ship?', { ...YES_NO, rule: 'majority' })).outcome).toBe('decided');
});

it.each([
  ['the next turn', (store) => store.nextTurn()],
  ['a retry of it and Go on', (store) => store.retry().then(() => store.retry())],
  ['a skip of it and Go on', async (store) => (await store.skip(), store.retry())],
])('a halted decision outlasts a failed answer to a whisper, and %s takes it up', async (_, goOn) => {
  const inPrivate = vi.fn(() => 'Quietly').mockReturnValueOnce(DOWN);
  const adapter = scripted(({ output, agent }) => (output ? ballot(agent.id === 'ada' ? 'yes' : 'no') : inPrivate()));
  const messages = [{ role: 'user', text: 'Ship?' }];
  const store = conversationWith(undefined, { adapter, mode: 'decide', ...YES_NO, messages });
  await store.run({ turns: 3 });
  await store.send('Between us', { to: ['bo'] });
  expect(store.$floor.get().unfinished).toHaveLength(1);
  await goOn(store);
  expect(decisionsIn(store)).toMatchObject([{ choice: 'no', requests: 6 }]);
  expect(replies(store).filter(({ text, audience }) => text === 'Quietly' && !audience)).toEqual([]);
});

it('agents whose answers were too few to rank have not abstained', async () => {
  const store = conversationWith(undefined, { adapter: scripted(({ agent }) => (agent.id === 'cy' ? DOWN : 'Tea.')) });
  const { ballots } = await store.decide('What now?');
  expect(ballots.map(({ unasked, reason }) => [unasked, reason])).toEqual([
    [true, 'Too few answers came in to rank them.'],
    [true, 'Too few answers came in to rank them.'],
    [undefined, 'Down'],
  ]);
  expect(await store.export('markdown')).toContain('Ada was not asked for a ballot');
});
