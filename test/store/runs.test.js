import { describe, expect, it } from 'vitest';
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
import { eventually } from '../support/waiting.js';

const fresh = (count) => `${count} ${count * 31} ${count * 77} ${count * 101}`;
const spending = (usage, extra) => scripted((_, count) => [fresh(count), { type: 'usage', ...usage }], extra);

describe('a run', () => {
  it.each(['send', 'nextTurn', 'clear'])(
    'gives its true reason when a listener answers its end with %s',
    async (action) => {
      const store = conversationWith();
      store.$run.listen((run) => run?.status === 'ended' && store[action]('Thanks'));
      expect(await store.run({ turns: 2 })).toEqual({ reason: 'turns' });
    },
  );

  it.each([
    [{ rounds: 2 }, 'rounds', 6],
    [{ turns: 4 }, 'turns', 4],
    [{}, 'turns', 20],
    [{ maxTokens: 250 }, 'tokens', 3],
    [{ maxCost: 0.5 }, 'cost', 2],
    [{ stopPhrase: ' 155 ' }, 'stop-phrase', 5],
  ])('with %j ends for %s after %i turns', async (caps, reason, turns) => {
    const store = conversationWith(undefined, { adapter: spending({ inputTokens: 60, outputTokens: 40, cost: 0.25 }) });
    expect(await store.run(caps)).toEqual({ reason });
    expect(replies(store)).toHaveLength(turns);
    expect([store.$run.get(), store.$floor.get().busy]).toMatchObject([{ status: 'ended', reason, turns }, false]);
  });

  it('counts a batch as a round, and keeps a batch within a cap on turns', async () => {
    const store = conversationWith(undefined, { mode: 'manual', adapter: spending({}) });
    await store.run({ rounds: 2 });
    await store.run({ turns: 2 });
    expect(rounds(store)).toEqual([1, 1, 1, 2, 2, 2, 3, 3]);
  });

  it('ends at a finite number of turns when a free backend never reaches the cost cap', async () => {
    const store = conversationWith(undefined, { adapter: spending({ cost: 0 }), historyMessages: 5 });
    expect([await store.run({ maxCost: 1 }), replies(store).length]).toEqual([{ reason: 'turns' }, 1000]);
  });

  it.each([[{ outputTokens: 5 }], [{}]])('stops when a cost cap cannot be enforced on usage %j', async (usage) => {
    const store = conversationWith(undefined, { adapter: spending(usage) });
    expect([await store.run({ maxCost: 1 }), replies(store).length]).toEqual([{ reason: 'unknown-cost' }, 1]);
  });

  it('ends at the first empty reply', async () => {
    const store = conversationWith(undefined, { adapter: scripted(() => '') });
    expect([await store.run(), replies(store).length]).toEqual([{ reason: 'error' }, 1]);
  });

  it('ends when two agents only pass the turn back and forth', async () => {
    const adapter = scripted(({ agent }) => `@${agent.id === 'ada' ? 'Bo' : 'Ada'} over to you`);
    const store = conversationWith(undefined, { adapter, mode: 'handoff' });
    expect([await store.run(), replies(store).length]).toEqual([{ reason: 'circles' }, 8]);
  });

  it('says so when nobody can speak, and names a cap that makes no sense', async () => {
    expect(await conversationWith([]).run()).toEqual({ reason: 'nobody' });
    await expect(conversationWith().run({ rounds: Infinity })).rejects.toThrow('rounds must be a whole number');
  });

  it('pauses after the running turn, resumes, lets the person cut in, and stops', async () => {
    const adapter = puppet();
    const store = conversationWith(undefined, { adapter });
    const speaking = () => eventually(() => expect(adapter.open()).toHaveLength(1));
    const ended = store.run({ rounds: 5 });
    await speaking();
    store.pauseRun();
    await adapter.finish();
    expect([store.$run.get().status, store.$floor.get().busy]).toEqual(['paused', false]);

    store.resumeRun();
    await speaking();
    const cutIn = store.send('Wait');
    await adapter.finish();
    await speaking();
    await adapter.finish();
    await cutIn;
    await speaking();
    store.stop();
    expect([await ended, outline(store)]).toEqual([{ reason: 'stopped' }, ['ada', 'bo', 'Wait', 'cy', 'ada']]);
  });

  it('does not start if it is stopped straight away', async () => {
    const adapter = scripted();
    const store = conversationWith(undefined, { adapter });
    const ended = store.run();
    store.stop();
    expect(await ended).toEqual({ reason: 'stopped' });
    await settled();
    expect(adapter.turns).toEqual([]);
  });

  it.each([
    [{ turns: 3 }, 'turns', 420],
    [{ maxTokens: 250 }, 'tokens', 280],
    [{ maxTokens: 160 }, 'tokens', 180],
  ])('counts the moderator’s calls: %j ends for %s at %i tokens', async (caps, reason, total) => {
    const adapter = scripted(({ agent, messages }, count) =>
      agent.name === 'Moderator'
        ? [['Ada', 'Bo', 'Cy'][messages.length], { type: 'usage', outputTokens: 40 }]
        : [fresh(count), { type: 'usage', outputTokens: 100 }],
    );
    const store = conversationWith(undefined, { adapter, mode: 'moderated' });
    expect([await store.run(caps), store.$usage.get().outputTokens]).toEqual([{ reason }, total]);
  });
});

describe('cost', () => {
  const prices = { 'gpt-4o': { input: 2.5, output: 10 }, cached: { input: 2, output: 0, cachedInput: 1 } };
  const usage = { inputTokens: 1e6, outputTokens: 1e5 };
  async function usageOf(models, reported = usage) {
    const store = conversationWith(
      models.map((model) => ({ name: model, model })),
      { adapter: spending(reported), prices },
    );
    await takeTurns(store, models.length);
    return store.$usage.get();
  }

  it('comes from the price of exactly that model, and is never 0 when unknown', async () => {
    expect(await usageOf(['gpt-4o'])).toEqual({ ...usage, cost: 3.5 });
    expect(await usageOf(['gpt-4o-mini'])).toEqual({ ...usage, cost: null });
    expect(await usageOf(['constructor'])).toEqual({ ...usage, cost: null });
    expect(await usageOf(['gpt-4o'], {})).toMatchObject({ cost: null });
  });

  it('is marked as partial when only some of it is known, in either order', async () => {
    expect(await usageOf(['gpt-4o', 'other'])).toMatchObject({ cost: 3.5, partial: true });
    expect(await usageOf(['other', 'gpt-4o'])).toMatchObject({ cost: 3.5, partial: true });
  });

  it('prefers the backend’s figure and the model that the backend names, and prices cached tokens', async () => {
    expect(await usageOf(['gpt-4o'], { ...usage, cost: 0.01 })).toMatchObject({ cost: 0.01 });
    expect(await usageOf(['alias'], { ...usage, model: 'gpt-4o' })).toMatchObject({ cost: 3.5 });
    expect(await usageOf(['cached'], { ...usage, cachedTokens: 5e5 })).toMatchObject({ cost: 1.5, cachedTokens: 5e5 });
  });

  it('uses the configured model’s price when the backend names a dated version that has none', async () => {
    expect(await usageOf(['gpt-4o'], { ...usage, model: 'gpt-4o-2024-08-06' })).toMatchObject({ cost: 3.5 });
    expect(await usageOf(['gpt-4o'], { ...usage, model: 'gpt-4o-mini-2024-07-18' })).toMatchObject({ cost: null });
  });

  it('is kept for each message, agent and round', async () => {
    const store = conversationWith(['ada', 'bo'], { adapter: spending({ outputTokens: 3, cost: 1 }) });
    await takeTurns(store, 3);
    expect(replies(store)[0].usage).toEqual({ inputTokens: 0, outputTokens: 3, cost: 1 });
    expect(store.$stats.get()).toMatchObject({
      agents: { ada: { turns: 2, usage: { cost: 2 } }, bo: { turns: 1 } },
      rounds: [
        { round: 1, usage: { cost: 2 } },
        { round: 2, usage: { cost: 1 } },
      ],
    });
  });
});

describe('health', () => {
  async function healthAfter(said) {
    const store = conversationWith(undefined, { adapter: scripted((_, count) => said[count - 1]) });
    await takeTurns(store, said.length);
    return store.$health.get();
  }

  it('is null before there is anything to judge, and the backend’s score where there is one', async () => {
    expect(await healthAfter(['One reply'])).toBe(null);
    expect(
      await healthAfter([['Same', { type: 'health', score: 95 }], ['Same', { type: 'health', score: 61 }], 'Same']),
    ).toEqual({ score: 61 });
  });

  it('counts identical answers that were given at once', async () => {
    const store = conversationWith([...'abcdefgh'], { mode: 'manual', adapter: scripted(() => 'We all agree.') });
    await store.send('Go');
    expect(store.$health.get().score).toBeLessThanOrEqual(30);
  });

  it.each(['Yes.', 'We should charge by usage, with a floor.', '我们应该按用量收费。', 'ควรคิดราคาตามการใช้งาน', '👍'])(
    'is 30 or less after eight times %j',
    async (text) => {
      const health = await healthAfter(Array(8).fill(text));
      expect(health.local).toBe(true);
      expect(health.score).toBeLessThanOrEqual(30);
    },
  );

  it.each([
    [
      [
        'We should move to usage pricing, since small teams pay too much today.',
        'Usage pricing makes the bill hard to predict, and finance teams hate that.',
        'A monthly floor would keep the bill predictable for us, if not for them.',
        'Then offer a hard cap too, so that small teams cannot be surprised.',
        'A cap cuts a customer off at the worst moment, in the middle of a launch.',
      ],
    ],
    [
      [
        '我们应该改为按用量收费，因为小团队现在付得太多。',
        '按用量收费会让账单难以预测，财务部门不喜欢。',
        '设一个每月最低消费，收入就比较稳定。',
        '还可以提供上限，免得小团队收到意外的账单。',
        '上限会在最关键的时候中断客户的服务。',
      ],
    ],
  ])('is 75 or more for a varied discussion', async (said) => {
    expect((await healthAfter(said)).score).toBeGreaterThanOrEqual(75);
  });
});

it('a summary is written by the chosen agent, and moves neither the turn nor the round', async () => {
  const adapter = scripted();
  const store = conversationWith(undefined, { adapter });
  await takeTurns(store, 2);
  await store.summarize('ada');
  expect([speakers(store), enabled(store), store.$round.get()]).toEqual([['ada', 'bo', 'ada'], ['cy'], 1]);
  expect(adapter.turns[2].task).toMatch(/^Sum up/);
});

describe('a run', () => {
  async function running(caps) {
    const adapter = puppet();
    const store = conversationWith(undefined, { adapter });
    const run = store.run(caps);
    await eventually(() => expect(adapter.open()).toHaveLength(1));
    return { adapter, store, run };
  }

  it('ends at its stop phrase although a message is waiting', async () => {
    const { adapter, store, run } = await running({ stopPhrase: 'agreed' });
    const sent = store.send('One more thing');
    await adapter.finish('Agreed.');
    await adapter.finish('An answer');
    await sent;
    expect([await run, adapter.requests.length]).toEqual([{ reason: 'stop-phrase' }, 2]);
  });

  it('makes ten requests of a cent under a cap of ten cents', async () => {
    const adapter = scripted((_, count) => [`${count}`, { type: 'usage', cost: 0.01 }]);
    const run = await conversationWith(undefined, { adapter }).run({ maxCost: 0.1 });
    expect([run.reason, adapter.turns.length]).toEqual(['cost', 10]);
  });

  it('goes on under a cap on cost when its speaker is removed', async () => {
    const { adapter, store } = await running({ maxCost: 1 });
    await adapter.say('Half a');
    store.removeAgent('ada');
    await eventually(() => expect(store.$floor.get().speakingIds).toEqual(['bo']));
    expect(store.$run.get().status).toBe('running');
  });

  it('shows a summary that waits, and holds it after a stop', async () => {
    const { store } = await running();
    void store.summarize('cy');
    expect(store.$waiting.get()).toMatchObject([{ summarizerId: 'cy', waitsFor: 'turn' }]);
    store.stop();
    expect(store.$waiting.get()).toMatchObject([{ summarizerId: 'cy', waitsFor: 'person' }]);
  });
});
