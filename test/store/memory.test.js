import { describe, expect, it, vi } from 'vitest';
import { chatHistory } from '../../src/core/prompts/chat-history.js';
import { memoryStorage } from '../../src/storage/memory.js';
import { conversationWith, replies, scripted, takeTurns } from '../support/conversation.js';
import { callTo, tool } from '../support/tools.js';

const isNoteTaker = ({ agent }) => agent.name === 'Note-taker';
const history = (count, fields = () => ({})) =>
  Array.from({ length: count }, (_, at) => ({ role: 'user', id: `m${at}`, text: `fact${at}`, ...fields(at) }));

/** Its summary lists every fact that it is given, so a test can tell what went in. */
function remembering(options, { agents = ['ada'], reply = (_, count) => `Reply ${count}` } = {}) {
  const adapter = scripted((turn, count) => {
    if (!isNoteTaker(turn)) return reply(turn, count);
    const facts = JSON.stringify(turn.messages).match(/fact\d+|SECRET/g) ?? [];
    return [`Notes: ${facts.join(' ')}`, { type: 'usage', inputTokens: 100, outputTokens: 10 }];
  });
  const store = conversationWith(agents, { adapter, memory: 'summary', historyMessages: 8, ...options });
  const summaries = () => adapter.turns.filter(isNoteTaker);
  const prompts = () => adapter.turns.filter((turn) => !isNoteTaker(turn));
  return { store, summaries, prompts, lastPrompt: () => JSON.stringify(chatHistory(prompts().at(-1))) };
}

it('is off by default, and costs nothing while the history fits', async () => {
  for (const options of [{ memory: undefined, messages: history(20) }, { messages: history(4) }]) {
    const { store, summaries } = remembering(options);
    await store.send('Go');
    expect(summaries()).toEqual([]);
  }
});

it('takes the place of what is trimmed, counts towards usage, and is part of what the agent saw', async () => {
  const { store, prompts } = remembering({ messages: history(10) });
  await store.send('Go');
  const texts = ['fact0', 'Notes: fact0 fact1 fact2 fact3 fact4 fact5 fact6', 'fact7', 'fact8', 'fact9', 'Go'];
  expect(prompts()[0].messages.map(({ text }) => text)).toEqual(texts);
  expect((await store.briefingOf(replies(store)[0].id)).messages).toEqual(prompts()[0].messages);
  expect(store.$usage.get()).toMatchObject({ inputTokens: 100, outputTokens: 10 });
});

it.each(['roles', 'shared'])('loses no fact, and changes a prompt’s start only at a cut (%s)', async (promptLayout) => {
  const cuts = {};
  for (const memory of ['none', 'summary']) {
    const options = { memory, promptLayout, historyMessages: 20 };
    const { store, prompts, lastPrompt } = remembering(options, { agents: ['ada', 'bo'] });
    for (let at = 0; at < 40; at++) await store.send(`fact${at}`);
    const starts = prompts().map(({ agent, messages }) => JSON.stringify([agent.id, messages.slice(0, 3)]));
    cuts[memory] = new Set(starts).size;
    if (memory === 'summary') expect(new Set(lastPrompt().match(/fact\d+/g)).size).toBe(40);
  }
  expect(cuts.summary).toBe(cuts.none);
});

it('is not paid for again after a reload, a retry or a rating, or by agents that answer at once', async () => {
  const options = { storage: memoryStorage(), mode: 'manual', messages: history(30), historyMessages: 20 };
  const first = remembering(options, { agents: ['ada', 'bo'] });
  await first.store.send('Go');
  await first.store.annotate('m3', { rating: 'up' });
  await first.store.destroy();
  const second = remembering(options, { agents: ['ada', 'bo'] });
  await second.store.ready;
  await second.store.regenerate(replies(second.store).at(-1).id);
  expect([first.summaries().length, second.summaries().length]).toEqual([1, 0]);
  expect(second.lastPrompt()).toContain('Notes: fact0');
});

describe('never holds', () => {
  it('a whisper or its answer, even when it is written for the agent that heard it', async () => {
    const reply = ({ messages }) => (messages.at(-1).private ? 'SECRET' : 'Fine');
    const { store, summaries } = remembering({}, { reply });
    await store.send('fact0');
    for (let count = 0; count < 8; count++) {
      await store.send('SECRET', { to: ['ada'] });
      await store.send('fact1');
    }
    expect(summaries().length).toBeGreaterThan(1);
    expect(JSON.stringify(summaries())).not.toContain('SECRET');
  });

  it.each([{}, { private: true, shared: true }])('the result of a tool that is %j', async (fields) => {
    const reply = ({ steps }) => (steps.length === 0 ? callTo('look') : 'Done');
    const { store, summaries } = remembering({ tools: [tool('look', () => 'SECRET', fields)] }, { reply });
    await takeTurns(store, 12);
    expect(summaries().length).toBeGreaterThan(0);
    expect(JSON.stringify(summaries())).not.toContain('SECRET');
  });

  it.each([
    ['deleted', (store) => store.deleteMessage('m2')],
    ['excluded', (store) => store.excludeMessage('m2', true)],
    ['edited away', (store) => store.editMessage('m2', 'Other')],
  ])('a message that has since been %s', async (_, change) => {
    const { store, lastPrompt } = remembering({ messages: history(10) });
    await store.send('Go');
    await change(store);
    await store.send('Again');
    expect(lastPrompt()).toContain('fact1');
    expect(lastPrompt()).not.toContain('fact2');
  });
});

it('tells a review without names nothing, and a blind vote nothing of the other votes', async () => {
  const reply = ({ agent }) => JSON.stringify({ choice: agent.id === 'ada' ? 'yes' : 'no', reason: 'SECRET' });
  const { store, prompts, summaries } = remembering(
    { messages: history(10), historyMessages: 2 },
    { agents: ['ada', 'bo', 'cy'], reply },
  );
  await store.decide('Ship?', { options: ['yes', 'no'] });
  expect(prompts().map((turn) => JSON.stringify(turn.messages).includes('Notes:'))).toEqual([
    true,
    true,
    true,
    false,
    false,
    false,
  ]);
  expect(JSON.stringify(summaries())).not.toContain('SECRET');
});

it('reads what is not loaded, and catches up with a huge thread in a few requests', async () => {
  const storage = memoryStorage();
  const messages = history(3000, (at) => ({ text: `${at % 50 ? '' : `fact${at}`} ${'word '.repeat(12)}` }));
  const first = conversationWith(['ada'], { storage, messages });
  await first.send('Go');
  await first.destroy();
  const { store, summaries, lastPrompt } = remembering({ storage });
  await store.send('More');
  await store.send('And more');
  expect(summaries()).toHaveLength(10);
  expect(lastPrompt()).toContain('fact2200');
});

it('that fails costs a notice and not the turn, and is tried again', async () => {
  const write = vi.fn(() => 'Notes').mockReturnValueOnce(new Error('Down'));
  const adapter = scripted((turn) => (isNoteTaker(turn) ? write() : 'Fine'));
  const store = conversationWith(['ada'], { adapter, memory: 'summary', historyMessages: 8, messages: history(10) });
  await store.send('Go');
  expect(replies(store)).toMatchObject([{ status: 'complete' }]);
  expect(store.$notices.get()).toMatchObject([{ problem: { code: 'memory-failed' } }]);
  await store.nextTurn();
  expect([replies(store)[1].briefing.memory.text, store.$notices.get()]).toEqual(['Notes', []]);
});

it('goes with a deleted message from the replies on other branches too', async () => {
  const { store } = remembering({ messages: history(10), storage: memoryStorage() });
  await store.send('Go');
  const [first] = replies(store);
  await store.regenerate(first.id);
  await store.deleteMessage('m3');
  expect(await store.export('json')).not.toContain('fact3');
  await store.showVersion(replies(store)[0].id, first.id);
  expect(JSON.stringify(await store.briefingOf(first.id))).not.toContain('fact3');
});

it('goes with a deleted message, also from what earlier replies saw and from the export', async () => {
  const { store } = remembering({ messages: history(10) });
  await store.send('Go');
  await store.deleteMessage('m3');
  expect(JSON.stringify(await store.briefingOf(replies(store)[0].id))).not.toContain('fact3');
  expect(await store.export('json')).not.toContain('fact3');
});
