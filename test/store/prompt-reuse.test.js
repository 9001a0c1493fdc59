import { afterEach, describe, expect, it, vi } from 'vitest';
import { chatHistory } from '../../src/core/prompts/chat-history.js';
import { memoryStorage } from '../../src/storage/memory.js';
import { conversationWith, replies, scripted, takeTurns } from '../support/conversation.js';

afterEach(() => vi.useRealTimers());

const wordy = (count) => `Reply ${count}: ${'words to fill a line '.repeat(5)}`;
const promptOf = (turn) => [turn.instructions, ...chatHistory(turn).map(({ text }) => text)].join('\n');
const startOf = ({ messages }) => messages[1]?.id;
const refusal = (code) => Object.assign(new Error('Refused'), { code });
const trio = (fields) => ['Ada', 'Bo', 'Cy'].map((name) => ({ name, instructions: `Secret of ${name}`, ...fields }));
const picture = (name) => ({ type: 'file', name, mediaType: 'image/png', url: 'data:image/png;base64,AA==' });
const picturesIn = (turn) => chatHistory(turn).flatMap(({ images }) => images.map(({ name }) => name));

describe('past the history budget', () => {
  it.each([
    ['messages', { historyMessages: 40 }, {}],
    ['tokens', {}, { historyTokens: 1400 }],
  ])('in %s, a prompt keeps its start for many turns, and reloads change nothing', async (_, options, fields) => {
    async function sizesOf(turnsBetweenReloads) {
      const [adapter, storage] = [scripted((_, count) => wordy(count)), memoryStorage()];
      while (adapter.turns.length < 130) {
        const store = conversationWith([{ name: 'Ada', ...fields }], { adapter, storage, ...options });
        await (adapter.turns.length === 0 ? store.send('Why?') : store.nextTurn());
        await takeTurns(store, turnsBetweenReloads - 1);
        await store.destroy();
      }
      expect(new Set(adapter.turns.map(startOf)).size).toBeLessThan(9);
      expect(adapter.turns.every(({ messages }) => messages[0].text === 'Why?')).toBe(true);
      return adapter.turns.map(({ messages }) => messages.length);
    }
    const sizes = await sizesOf(130);
    expect(Math.max(...sizes)).toBeLessThan(45);
    expect(Math.min(...sizes.slice(45))).toBeGreaterThan(18);
    expect(await sizesOf(13)).toEqual(sizes);
  });

  it('a budget that is raised is used at once', async () => {
    const adapter = scripted();
    const store = conversationWith(['ada'], { adapter, historyMessages: 4 });
    await takeTurns(store, 30);
    store.configure({ historyMessages: 20 });
    await store.nextTurn();
    expect(adapter.turns.at(-1).messages).toHaveLength(10);
  });
});

it('the system prompt names everyone who has written, whoever wrote last', async () => {
  const adapter = scripted();
  const store = conversationWith(['ada'], { adapter });
  for (const userName of ['Ann', 'Bob', 'Ann', 'Bob']) {
    store.configure({ userName });
    await store.send('Hello');
  }
  expect([...new Set(adapter.turns.slice(1).map(({ instructions }) => instructions))]).toEqual([
    expect.stringContaining('with Ann, Bob.'),
  ]);
});

describe('the shared layout', () => {
  const commonPart = (turn) => promptOf(turn).split(/\n+\((?:End of|Earlier|Just now)/)[0];

  it('starts each prompt with the one before, whoever speaks, and ends it with the speaker’s own instructions', async () => {
    const adapter = scripted((turn) => (turn.messages.at(-1).private ? 'hush back' : wordy(0)));
    const store = conversationWith(trio(), { adapter, promptLayout: 'shared', instructions: 'Use French.' });
    await store.send('Go');
    await store.send('hush', { to: ['cy'] });
    await store.send('On');
    await takeTurns(store, 4);
    for (const [index, turn] of adapter.turns.entries()) {
      const { name } = turn.agent;
      expect(promptOf(turn).match(/Secret of \w+/g)).toEqual([`Secret of ${name}`]);
      expect(promptOf(turn)).toMatch(new RegExp(`^Use French[^]*Secret of ${name}\n\nYou are ${name}\\.[^\n]*$`));
      expect(JSON.stringify(turn).includes('hush')).toBe(name === 'Cy');
      expect(promptOf(turn).includes('hush')).toBe(name === 'Cy');
      if (index > 0) expect(promptOf(turn).startsWith(commonPart(adapter.turns[index - 1]))).toBe(true);
    }
    expect((await store.briefingOf(replies(store)[0].id)).instructions).toMatch(/Use French[^]*Secret of Ada/);
  });

  it('is cut at one place for all agents', async () => {
    const adapter = scripted((_, count) => wordy(count));
    const store = conversationWith(trio({ historyTokens: 1400 }), { adapter, promptLayout: 'shared' });
    await store.send('Go');
    await takeTurns(store, 90);
    const starts = adapter.turns.slice(1).map(startOf);
    expect(starts.filter((start, index) => index > 0 && start !== starts[index - 1])).toHaveLength(3);
  });

  it('is refused under a name that does not exist', () => {
    expect(() => conversationWith(undefined, { promptLayout: 'shard' })).toThrow('Use one of: roles, shared');
  });
});

describe('a request that is too large', () => {
  const limited = (fits) => scripted((turn, count) => (fits(turn) ? wordy(count) : refusal('context-overflow')));
  const isShort = (turn) => promptOf(turn).length < 3000;

  it('is refused once, for all agents on that model and across a reload', async () => {
    const [adapter, storage] = [limited(isShort), memoryStorage()];
    for (let visit = 0; visit < 3; visit++) {
      const store = conversationWith(trio(), { adapter, storage });
      await takeTurns(store, 30);
      expect(replies(store).every(({ status }) => status === 'complete')).toBe(true);
      await store.destroy();
    }
    expect(adapter.turns).toHaveLength(91);
  });

  it('limits no other model, and is put to the test again after a day', async () => {
    vi.useFakeTimers({ toFake: ['Date'] });
    let isRaised = false;
    const adapter = limited((turn) => isRaised || turn.agent.model === 'large' || isShort(turn));
    const store = conversationWith([{ name: 'Ada' }, { name: 'Bo', model: 'large' }], { adapter });
    await takeTurns(store, 40);
    isRaised = true;
    vi.setSystemTime(Date.now() + 25 * 3600_000);
    await store.nextTurn();
    const wasTrimmed = replies(store).map(({ briefing }) => !!briefing.trimmed);
    expect(wasTrimmed.slice(-3)).toEqual([true, false, false]);
  });

  it('because of its opening question does not block the conversation', async () => {
    const adapter = limited((turn) => promptOf(turn).length < 20_000);
    const store = conversationWith(['ada'], { adapter });
    await store.send('x'.repeat(100_000));
    await store.send('Never mind');
    const asked = adapter.turns.length;
    await takeTurns(store, 5);
    expect(adapter.turns.slice(asked).map(({ messages }) => messages.length)).toEqual([2, 3, 4, 5, 6]);
  });

  it('because of a picture’s bytes puts no limit on words', async () => {
    const adapter = limited((turn) => picturesIn(turn).length === 0);
    const store = conversationWith(['ada'], { adapter });
    await store.send('Look', { files: [picture('huge.png')] });
    await store.send('Never mind');
    await takeTurns(store, 60);
    expect([adapter.turns.length, adapter.turns.at(-1).messages.length]).toEqual([63, 62]);
  });

  it('because of one huge message does not leave the history tiny', async () => {
    const adapter = limited((turn) => promptOf(turn).length < 20_000);
    const store = conversationWith(['ada'], { adapter });
    await store.send('Go');
    await store.send('x'.repeat(100_000));
    expect(replies(store).at(-1).error).toBe('Refused');
    await store.send('Never mind');
    await takeTurns(store, 20);
    expect(adapter.turns.at(-1).messages).toHaveLength(22);
  });
});

describe('a model that silently reads only part of its prompt', () => {
  const counting = (count) => scripted((turn, index) => [wordy(index), { type: 'usage', inputTokens: count(turn) }]);
  const tokensOf = (turn) => Math.ceil(promptOf(turn).length / 4);
  const longThread = Array.from({ length: 400 }, (_, index) => ({ role: 'user', text: wordy(index) }));

  it.each([
    ['grows past its context', longThread.slice(0, 50)],
    ['is far past it from the start', longThread],
  ])('is sent less, and the person is told, when the thread %s', async (_, messages) => {
    const adapter = counting((turn) => Math.min(2048, tokensOf(turn)));
    const store = conversationWith(trio(), { adapter, messages });
    await takeTurns(store, 90);
    expect(adapter.turns.filter((turn) => tokensOf(turn) > 2048).length).toBeLessThan(4);
    expect(store.$notices.get()).toMatchObject([{ kind: 'trimmed', problem: { code: 'prompt-cut' } }]);
  });

  it.each([
    ['counts every token', tokensOf],
    ['has a thrifty tokenizer', (turn) => promptOf(turn).split(/\s+/).length],
    ['always gives one figure', () => 5000],
  ])('is not suspected in a backend that %s', async (_, count) => {
    const store = conversationWith(trio(), { adapter: counting(count), messages: longThread.slice(0, 100) });
    await takeTurns(store, 10);
    await store.deleteMessage(replies(store)[2].id);
    await store.excludeMessage(store.$messages.get().at(-20).id, true);
    await takeTurns(store, 10);
    expect([store.$notices.get(), replies(store).at(-1).briefing.trimmed]).toEqual([[], undefined]);
  });
});

describe('a picture', () => {
  it('is a line of text for a model that refuses it, which is asked with it only once', async () => {
    const isBlind = (turn) => turn.agent.model === 'text' && picturesIn(turn).length > 0;
    const adapter = scripted((turn) => (isBlind(turn) ? refusal('pictures-refused') : 'Fine'));
    const store = conversationWith([{ name: 'Ada', model: 'text' }, 'bo'], { adapter });
    await store.send('Look', { files: [picture('cat.png')] });
    await takeTurns(store, 2);
    expect(adapter.turns.map(picturesIn)).toEqual([['cat.png'], [], ['cat.png'], []]);
    expect(promptOf(adapter.turns[3])).toMatch(/A picture, "cat.png", was attached/);
    expect((await store.briefingOf(replies(store)[2].id)).messages).toEqual(adapter.turns[3].messages);
  });

  it('is a line of text for an agent that joins with a backend that takes none', async () => {
    const plain = scripted(undefined, { refusesFile: () => 'No pictures.' });
    const store = conversationWith(['ada'], { adapters: { plain } });
    await store.send('Look', { files: [picture('cat.png')] });
    store.addAgent({ name: 'Bo', backend: 'plain' });
    await store.send('@Bo and you?');
    expect([picturesIn(plain.turns[0]), promptOf(plain.turns[0]).includes('cat.png')]).toEqual([[], true]);
  });

  it.each([
    [undefined, 10],
    [8000, 4],
    [1500, 1],
  ])('gives way when it is old, and its words stay: a budget of %s holds %i', async (historyTokens, most) => {
    const adapter = scripted();
    const store = conversationWith([{ name: 'Ada', historyTokens }], { adapter });
    for (let index = 0; index < 14; index++) await store.send(`Look ${index}`, { files: [picture(`${index}.png`)] });
    expect(Math.max(...adapter.turns.map((turn) => picturesIn(turn).length))).toBe(most);
    expect(adapter.turns.map((turn) => picturesIn(turn).at(-1))).toEqual(
      adapter.turns.map((_, index) => `${index}.png`),
    );
    expect(promptOf(adapter.turns.at(-1))).toMatch(/Look 1\n\n\[A picture, "1.png"/);
  });
});

it.each([
  [{ input: 4, output: 0, cachedInput: 1, cacheWrite: 8 }, 4 + 1 + 8],
  [{ input: 4, output: 0 }, 4 + 4 + 5],
])('writes to a cache have their own price: %j', async (price, cost) => {
  const usage = { type: 'usage', inputTokens: 3e6, cachedTokens: 1e6, cacheWriteTokens: 1e6, model: 'm' };
  const store = conversationWith(undefined, { adapter: scripted(() => ['Hi', usage]), prices: { m: price } });
  await store.send('Go');
  expect(store.$usage.get().cost).toBe(cost);
});
