import { describe, expect, it, vi } from 'vitest';
import { chatHistory } from '../../src/core/prompts/chat-history.js';
import { memoryStorage } from '../../src/storage/memory.js';
import { conversationWith, replies, scripted, settled, takeTurns } from '../support/conversation.js';
import { eventually } from '../support/waiting.js';

const call = (fields) => ({ type: 'tool', id: 'c1', name: 'mail', state: 'running', input: { to: 'Kim' }, ...fields });
const mail = (fields) => ({
  name: 'mail',
  description: 'Sends a mail',
  parameters: {
    type: 'object',
    properties: { to: { type: 'string' }, copies: { type: 'array', items: { $ref: '#/$defs/name' } } },
    required: ['to'],
    additionalProperties: false,
    $defs: { name: { enum: ['Lee', 'Max'] } },
  },
  needsApproval: false,
  run: vi.fn(() => ({ receipt: 'R-17' })),
  ...fields,
});
const promptOf = (turn) => JSON.stringify(chatHistory(turn));
const never = () => new Promise(() => {});

describe('a call’s arguments', () => {
  it.each([
    [{}, /required property "to"/],
    [{ to: 7 }, /to: .*Expected "string"/],
    [{ to: 'Kim', urgent: true }, /urgent: .*not allowed/],
    [{ to: 'Kim', copies: ['Lee', 'Zed'] }, /copies\/1: .*"Lee","Max"/],
    ['Kim', /Expected "object"/],
    [null, /Expected "object"/],
  ])('%j reach neither the tool nor the person, and the model is told why', async (input, reason) => {
    const tool = mail({ needsApproval: true });
    const adapter = scripted(({ steps }) => (steps.length === 0 ? call({ input }) : 'Sorry.'));
    await conversationWith(undefined, { adapter, tools: [tool] }).send('Go');
    expect(tool.run).not.toHaveBeenCalled();
    expect(adapter.turns[1].steps).toMatchObject([[{ state: 'failed', error: expect.stringMatching(reason) }]]);
  });

  it.each([{ to: 7 }, { to: 'Kim', copies: ['Zed'] }])('%j are not said to have a property too many', async (input) => {
    const adapter = scripted(({ steps }) => (steps.length === 0 ? call({ input }) : 'Sorry.'));
    await conversationWith(undefined, { adapter, tools: [mail()] }).send('Go');
    expect(adapter.turns[1].steps[0][0].error).not.toContain('not allowed');
  });

  it('can be put right in the next request, also against a frozen schema', async () => {
    const tool = mail();
    Object.freeze(tool.parameters);
    const adapter = scripted(({ steps }) => [call({ input: {} }), call(), 'Sent.'][steps.length]);
    await conversationWith(undefined, { adapter, tools: [tool] }).send('Go');
    expect(tool.run.mock.calls.map(([input]) => input)).toEqual([{ to: 'Kim' }]);
  });
});

describe('a tool that ran', () => {
  const failingOnce = () =>
    scripted(({ steps }, count) => {
      if (count === 2) return ['Half a', new Error('Down')];
      return steps.length === 0 ? ['One moment.', call()] : 'Sent.';
    });

  it('is not run again by Retry, also after a reload', async () => {
    const [adapter, tool, storage] = [failingOnce(), mail(), memoryStorage()];
    const first = conversationWith(undefined, { adapter, tools: [tool], storage });
    await first.send('Go');
    await first.destroy();
    const store = conversationWith(undefined, { adapter, tools: [tool], storage });
    await store.retry();
    expect(tool.run).toHaveBeenCalledTimes(1);
    expect(adapter.turns[2].steps).toEqual(adapter.turns[1].steps);
    expect(replies(store)).toMatchObject([{ status: 'complete', parts: [{}, { state: 'done' }, { text: 'Sent.' }] }]);
  });

  it('is known to its agent, but to no other, when the person goes on from the failed reply', async () => {
    const adapter = failingOnce();
    const store = conversationWith(undefined, { adapter, tools: [mail()] });
    await store.send('Go');
    await store.send('And?');
    await store.nextTurn();
    expect(promptOf(adapter.turns[2])).toContain('R-17');
    expect(promptOf(adapter.turns[2])).not.toContain('Half a');
    expect(promptOf(adapter.turns.at(-1))).not.toContain('R-17');
  });

  it('is run again by Regenerate, which asks for another reply', async () => {
    const [adapter, tool] = [scripted(({ steps }) => (steps.length === 0 ? call() : 'Sent.')), mail()];
    const store = conversationWith(undefined, { adapter, tools: [tool] });
    await store.send('Go');
    await store.regenerate(replies(store)[0].id);
    expect(tool.run).toHaveBeenCalledTimes(2);
  });

  it('is stored before it starts, and its result before the next request', async () => {
    const storage = memoryStorage();
    const states = [];
    const note = async () => states.push((await storage.readMessages('default', 1, 2))[0].parts[0].state);
    const adapter = scripted(async ({ steps }) => (steps.length === 0 ? call() : (await note(), 'Sent.')));
    await conversationWith(undefined, { adapter, tools: [mail({ run: note })], storage }).send('Go');
    expect(states).toEqual(['running', 'done']);
  });

  it('says that its outcome is unknown when it is stopped halfway, and Retry tells the model', async () => {
    const [adapter, tool] = [
      scripted(({ steps }) => (steps.length === 0 ? call() : 'Unsure.')),
      mail({ run: vi.fn(never) }),
    ];
    const store = conversationWith(undefined, { adapter, tools: [tool] });
    void store.send('Go');
    await eventually(() => expect(tool.run).toHaveBeenCalled());
    store.stop();
    await store.retry();
    expect(adapter.turns[1].steps).toMatchObject([[{ problem: { code: 'tool-outcome-unknown' } }]]);
    expect(tool.run).toHaveBeenCalledTimes(1);
  });

  it('is told apart from one that never started, which Retry leaves behind', async () => {
    const adapter = scripted((_, count) => (count === 1 ? [call(), new Error('Down')] : 'Hello'));
    const store = conversationWith(undefined, { adapter, tools: [mail()] });
    await store.send('Go');
    expect(replies(store)[0].parts).toMatchObject([{ problem: { code: 'tool-turn-ended' } }]);
    await store.retry();
    expect([adapter.turns[1].steps, replies(store)[0].parts]).toEqual([[], undefined]);
  });
});

describe('earlier calls', () => {
  const calling = () => scripted(({ steps }, count) => (count === 1 && steps.length === 0 ? call() : 'Done.'));

  it.each(['roles', 'shared'])('are whole for their agent, and only a name for another (%s)', async (promptLayout) => {
    const adapter = calling();
    const store = conversationWith(['ada', 'bo'], { adapter, tools: [mail()], promptLayout });
    await takeTurns(store, 3);
    const [bo, ada] = adapter.turns.slice(2);
    expect(promptOf(bo)).toMatch(/Ada called the tool .{1,2}mail/);
    expect(JSON.stringify(bo)).not.toMatch(/R-17|Kim/);
    expect(promptOf(ada)).toMatch(/Kim.*R-17/);
    expect((await store.briefingOf(replies(store)[2].id)).messages).toEqual(ada.messages);
  });

  it('give another the result of a shared tool, but not the arguments', async () => {
    const adapter = calling();
    await takeTurns(conversationWith(undefined, { adapter, tools: [mail({ shared: true })] }), 2);
    expect(promptOf(adapter.turns[2])).toContain('R-17');
    expect(JSON.stringify(adapter.turns[2])).not.toContain('Kim');
  });

  it('stay within a whisper, even of a shared tool', async () => {
    const adapter = calling();
    const store = conversationWith(undefined, { adapter, tools: [mail({ shared: true })] });
    await store.send('Psst', { to: ['cy'] });
    await store.send('Everyone');
    await store.summarize('cy');
    expect(adapter.turns.slice(2).map(promptOf).join()).not.toMatch(/R-17|mail/);
  });

  it('are not handed to a new agent that takes a removed one’s name, which knows its own', async () => {
    const adapter = scripted(({ steps }, count) =>
      steps.length === 0 && count < 4 ? call({ input: { to: `No. ${count}` } }) : 'Done.',
    );
    const store = conversationWith([{ name: 'Ada' }], { adapter, tools: [mail()] });
    await store.send('Go');
    store.removeAgent('ada');
    store.addAgent({ name: 'Ada' });
    await takeTurns(store, 2);
    expect(promptOf(adapter.turns.at(-1)).match(/No\. \d/g)).toEqual(['No. 3']);
  });

  it('are recalled only in part when the result is huge', async () => {
    const adapter = calling();
    await takeTurns(conversationWith(['ada'], { adapter, tools: [mail({ run: () => 'x'.repeat(900_000) })] }), 2);
    expect(promptOf(adapter.turns[2]).length).toBeLessThan(21_000);
  });
});

it('the instructions and tools of a turn stay as they were when it began', async () => {
  const adapter = scripted(({ steps }) => (steps.length === 0 ? call() : 'Sent.'));
  const run = async () => {
    store.configure({ instructions: 'New', tools: [] });
    store.addAgent({ name: 'Di' });
    await settled();
  };
  const store = conversationWith(undefined, { adapter, instructions: 'Old', tools: [mail({ run })] });
  await store.send('Go');
  expect({ ...adapter.turns[1], steps: [] }).toEqual(adapter.turns[0]);
});
