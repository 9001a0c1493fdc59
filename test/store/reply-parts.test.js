import { describe, expect, it, vi } from 'vitest';
import {
  conversationWith,
  enabled,
  replies,
  rounds,
  scripted,
  speakers,
  takeTurns,
  texts,
} from '../support/conversation.js';
import { eventually } from '../support/waiting.js';

const call = (fields) => ({
  type: 'tool',
  id: 'c1',
  name: 'weather',
  state: 'running',
  input: { city: 'Oslo' },
  ...fields,
});
const weather = (fields) => ({
  name: 'weather',
  description: 'The weather',
  parameters: {},
  run: vi.fn(() => ({ degrees: 3 })),
  ...fields,
});
const callingOnce = (first = call()) => scripted(({ steps }) => (steps.length === 0 ? first : 'It is cold.'));

async function answerWhenAsked(store, approved) {
  await eventually(() => expect(store.liveParts(replies(store)[0].id).get().at(-1)?.state).toBe('approval'));
  store.answerApproval(replies(store)[0].id, 'c1', approved);
}

describe('a reply’s parts', () => {
  async function replyOf(events) {
    const store = conversationWith(undefined, { adapter: scripted(() => events) });
    await store.send('Go');
    return replies(store)[0];
  }

  it('keep their order, with each source once and no break in the text for it', async () => {
    const source = { type: 'source', url: 'https://example.com/' };
    const reply = await replyOf([
      { type: 'reasoning', text: 'Hm' },
      'One',
      source,
      ' two',
      source,
      call({ state: 'done' }),
      'Three',
    ]);
    expect(reply.parts.map((part) => part.text ?? part.type)).toEqual(['Hm', 'One two', 'source', 'tool', 'Three']);
    expect(reply).toMatchObject({ text: 'One twoThree', reasoning: 'Hm' });
  });

  it('can be taken back or rewritten', async () => {
    expect((await replyOf(['Kept', { type: 'checkpoint' }, 'Gone', call(), { type: 'retract' }, '!'])).text).toBe(
      'Kept!',
    );
    expect((await replyOf(['Draft', { type: 'rewrite', text: 'Ada: Final' }])).text).toBe('Final');
  });

  it('are complete, with a mark, when cut off by the token limit', async () => {
    expect(await replyOf(['Long', { type: 'cut-off', reason: 'length' }])).toMatchObject({
      status: 'complete',
      cutOff: 'length',
    });
  });
});

describe('a page’s tool', () => {
  it('asks the person first, and its result goes back to the agent', async () => {
    const [adapter, tool] = [callingOnce(), weather()];
    const store = conversationWith(undefined, { adapter, tools: [tool] });
    const sent = store.send('Go');
    await answerWhenAsked(store, true);
    expect(tool.run).not.toHaveBeenCalled();
    await sent;
    expect(tool.run.mock.calls[0][0]).toEqual({ city: 'Oslo' });
    expect(adapter.turns[1].steps).toMatchObject([[{ state: 'done', output: { degrees: 3 } }]]);
    expect(replies(store)).toMatchObject([{ text: 'It is cold.', status: 'complete' }]);
  });

  it.each([
    ['denied', (store) => answerWhenAsked(store, false), 'denied'],
    ['stopped', (store) => answerWhenAsked({ ...store, answerApproval: store.stop }), 'failed'],
  ])('does not run when it is %s', async (_, act, state) => {
    const tool = weather();
    const store = conversationWith(undefined, { adapter: callingOnce(), tools: [tool] });
    await Promise.all([store.send('Go'), act(store)]);
    expect([tool.run.mock.calls, replies(store)[0].parts[0].state]).toEqual([[], state]);
  });

  it('asks again for a second call that has the same id', async () => {
    const tool = weather();
    const store = conversationWith(undefined, { adapter: scripted(() => call()), tools: [tool] });
    void store.send('Go');
    await answerWhenAsked(store, true);
    await eventually(() =>
      expect(
        store
          .liveParts(replies(store)[0].id)
          .get()
          .map(({ state }) => state),
      ).toEqual(['done', 'approval']),
    );
    expect(tool.run).toHaveBeenCalledTimes(1);
  });

  it.each([
    [[weather({ needsApproval: false, run: () => Promise.reject(new Error('No signal')) })], 'No signal'],
    [[], 'no tool named "weather"'],
  ])('that fails does not fail the reply', async (tools, error) => {
    const store = conversationWith(undefined, { adapter: callingOnce(), tools });
    await store.send('Go');
    expect(replies(store)[0]).toMatchObject({
      status: 'complete',
      parts: [{ state: 'failed', error: expect.stringContaining(error) }, {}],
    });
  });

  it('is called in a loop of at most ten requests, whose usage adds up', async () => {
    const adapter = scripted((_, count) => [call({ id: `c${count}` }), { type: 'usage', outputTokens: 1 }]);
    const store = conversationWith(undefined, { adapter, tools: [weather({ needsApproval: false })] });
    await store.send('Go');
    expect([adapter.turns.length, replies(store)[0].cutOff, store.$usage.get().outputTokens]).toEqual([
      10,
      'tool-limit',
      10,
    ]);
  });

  it('is not run with arguments that were cut off', async () => {
    const tool = weather({ needsApproval: false });
    const store = conversationWith(undefined, { adapter: callingOnce(call({ state: 'input' })), tools: [tool] });
    await store.send('Go');
    expect([tool.run.mock.calls, replies(store)[0].parts[0].state]).toEqual([[], 'failed']);
  });
});

it.each([true, false])('a backend’s approval request gets the answer %s in the next request', async (approved) => {
  const adapter = callingOnce(call({ state: 'approval', approvalId: 'a1' }));
  const store = conversationWith(undefined, { adapter });
  await Promise.all([store.send('Go'), answerWhenAsked(store, approved)]);
  expect(adapter.turns.map(({ steps }) => steps)).toMatchObject([[], [[{ approvalId: 'a1', approved }]]]);
});

describe('a backend that directs the turns', () => {
  const speaker = (name, id) => ({ type: 'speaker', name, id });

  it('gives each speaker a message, lets unknown ones join, and has the list follow', async () => {
    const adapter = scripted(() => [speaker('bo', 1), 'One', speaker('Critic', 2), 'Two', speaker('Bo', 1), ' more']);
    const store = conversationWith(undefined, { adapter });
    await store.send('Go');
    expect([speakers(store), texts(store)]).toEqual([
      ['bo', 'critic'],
      ['Go', 'One more', 'Two'],
    ]);
    expect(replies(store).map(({ status }) => status)).toEqual(['complete', 'complete']);
    expect([store.$agents.get().length, enabled(store)]).toEqual([4, ['ada']]);
  });

  it('counts rounds by its speakers, and keeps its state', async () => {
    const adapter = scripted(
      ({ state = 0 }) => [speaker(['Ada', 'Bo', 'Cy'][state % 3]), 'Text', { type: 'state', state: state + 1 }],
      { directsTurns: true },
    );
    const store = conversationWith(undefined, { adapter });
    await takeTurns(store, 6);
    expect([speakers(store).join(), rounds(store)]).toEqual(['ada,bo,cy,ada,bo,cy', [1, 1, 1, 2, 2, 2]]);
    expect(new Set(adapter.turns.map(({ threadId }) => threadId)).size).toBe(1);
  });

  it('has what it cannot do refused with its reason', async () => {
    const restrictions = (state) =>
      state ? { messages: 'A debate takes no messages.', roster: 'The roster is fixed.' } : {};
    const store = conversationWith(undefined, {
      adapter: scripted(() => ['Text', { type: 'state', state: 1 }], { directsTurns: true, restrictions }),
    });
    await store.send('Topic');
    await expect(store.send('More')).rejects.toThrow('takes no messages');
    expect(() => store.removeAgent('ada')).toThrow('fixed');
    store.clear();
    expect(store.$restrictions.get()).toEqual({});
  });
});

it('an attachment reaches the agent, and one that a backend cannot take is refused by name', async () => {
  const adapter = scripted(undefined, { refusesFile: ({ url }) => url && 'It takes no images.' });
  const store = conversationWith(undefined, { adapter });
  const notes = { type: 'file', name: 'notes.txt', mediaType: 'text/plain', content: 'Hello' };
  await expect(
    store.send('See', { files: [{ type: 'file', name: 'cat.png', mediaType: 'image/png', url: 'data:,' }] }),
  ).rejects.toThrow('"cat.png" cannot be sent. It takes no images.');
  await store.send('', { files: [notes] });
  expect(adapter.turns[0].messages).toMatchObject([{ files: [notes] }]);
});
