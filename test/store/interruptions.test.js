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
  texts,
} from '../support/conversation.js';

describe('an error or a stop', () => {
  const failingOnce = () =>
    scripted((_, count) => (count === 1 ? ['Step one', new Error('capacity reached')] : 'Fine'));

  it('keeps the turn and the text so far, and is not a rejection', async () => {
    const store = conversationWith(undefined, { adapter: failingOnce() });
    const updates = recordUpdates(store);
    await store.send('Go');
    expect(replies(store)).toMatchObject([{ text: 'Step one', status: 'error', error: 'capacity reached' }]);
    expect([enabled(store), updates.at(-1)]).toEqual([['ada'], 'ada error']);
    expect(store.$floor.get().unfinished).toEqual(replies(store));
  });

  it('is replaced by a retry, which does not see it', async () => {
    const adapter = failingOnce();
    const store = conversationWith(undefined, { adapter });
    await store.send('Go');
    await store.retry();
    expect(replies(store)).toMatchObject([{ text: 'Fine', status: 'complete', error: undefined, round: 1 }]);
    expect(adapter.turns[1].messages.map(({ text }) => text)).toEqual(['Go']);
    expect(enabled(store)).toEqual(['bo']);
    await store.retry();
    expect(adapter.turns).toHaveLength(2);
  });

  it('is passed over by a skip, and the next agent sees neither its text nor its reason', async () => {
    const adapter = failingOnce();
    const store = conversationWith(undefined, { adapter });
    await store.send('Go');
    store.skip();
    expect(store.$floor.get()).toMatchObject({ unfinished: [], nextIds: ['bo'], busy: false });
    await store.nextTurn();
    expect(JSON.stringify(adapter.turns[1])).not.toMatch(/Step one|capacity/);
  });

  it('takes effect at once, even if the adapter ignores the signal', async () => {
    const store = conversationWith(undefined, { adapter: scripted(() => new Promise(() => {})) });
    const sent = store.send('Go');
    await settled();
    store.stop();
    expect(replies(store)).toMatchObject([{ text: '', status: 'stopped' }]);
    await sent;
  });

  it('makes no request when it comes straight after the send', async () => {
    const adapter = scripted();
    const store = conversationWith(undefined, { adapter });
    const sent = store.send('Go');
    store.stop();
    await sent;
    await settled();
    expect(adapter.turns).toEqual([]);
  });

  it.each([
    [[], /Ada sent an empty reply/],
    [[' \n'], /empty reply/],
    [
      [
        { type: 'reasoning', text: 'Hm' },
        { type: 'cut-off', reason: 'length' },
      ],
      /token limit/,
    ],
    [[{ type: 'text' }], /needs a string/],
  ])('is what a reply of %j ends in', async (events, reason) => {
    const store = conversationWith(undefined, { adapter: scripted(() => events) });
    await store.send('Go');
    expect(replies(store)[0]).toMatchObject({ status: 'error', error: expect.stringMatching(reason) });
  });

  it('says what to set when there is no backend', async () => {
    const store = conversationWith(['ada', { name: 'Bo', backend: 'lost' }], { adapter: undefined });
    await store.send('Go');
    store.skip();
    await store.nextTurn();
    expect(replies(store).map(({ error }) => error)).toEqual([
      expect.stringMatching(/"backend".*"adapter"/),
      expect.stringContaining('"lost"'),
    ]);
  });

  it('ends a reply that never would', async () => {
    const chunk = { type: 'text', text: 'word '.repeat(2000) };
    const store = conversationWith(undefined, {
      adapter: {
        async *respond() {
          for (;;) yield chunk;
        },
      },
    });
    await store.send('Go');
    expect(replies(store)[0].error).toContain('4000000 characters');
  });
});

describe('messages sent during a reply', () => {
  it('wait, and go in one turn apart', async () => {
    const store = conversationWith();
    const sent = ['1', '2', '3'].map((text) => store.send(text));
    expect(store.$waiting.get().map(({ text }) => text)).toEqual(['2', '3']);
    await Promise.all(sent);
    expect(outline(store)).toEqual(['1', 'ada', '2', 'bo', '3', 'cy']);
    expect(rounds(store)).toEqual([1, 1, 1]);
  });

  it.each(['stop', 'error'])(
    'are held after a %s, with their send resolved, until sent or cancelled',
    async (ending) => {
      const adapter = puppet();
      const store = conversationWith(undefined, { adapter });
      const sent = ['1', '2', '3'].map((text) => store.send(text));
      await adapter.say('So');
      if (ending === 'stop') store.stop();
      else await adapter.fail();
      await Promise.all(sent);
      const [second, third] = store.$waiting.get();
      expect([second.waitsFor, third.waitsFor]).toEqual(['person', 'person']);

      store.cancelWaiting(second.id);
      const resent = store.sendWaiting(third.id);
      await adapter.finish();
      await resent;
      expect(outline(store)).toEqual(['1', 'ada', '3', 'ada']);
      expect(store.$waiting.get()).toEqual([]);
    },
  );

  it('are all posted when nobody is left to answer', async () => {
    const adapter = puppet();
    const store = conversationWith(undefined, { adapter });
    const sent = ['1', '2', '3'].map((text) => store.send(text));
    store.toggleAgent('ada');
    await adapter.finish();
    await Promise.all(sent);
    expect(outline(store)).toEqual(['1', 'ada', '2', '3']);
  });

  it('are refused, by name of the limit, when too long or too many', async () => {
    const store = conversationWith(undefined, { adapter: puppet() });
    await expect(store.send('x'.repeat(1_000_001))).rejects.toThrow('limit is 1000000');
    for (let count = 0; count <= 100; count++) void store.send('More');
    await expect(store.send('One more')).rejects.toThrow('limit is 100');
  });
});

describe('clearing and destroying', () => {
  it('drops a reply in progress with the thread, and keeps the agents', async () => {
    const adapter = puppet();
    const store = conversationWith(undefined, { adapter });
    const sent = store.send('Go');
    await adapter.say('Early');
    store.clear();
    adapter.requests[0].push(['late', null]);
    await sent;
    await settled();
    expect([texts(store), store.$round.get(), store.$agents.get().length]).toEqual([[], 1, 3]);
    expect(adapter.requests[0].signal.aborted).toBe(true);
  });

  it('stops the reply, resolves every promise and refuses later messages', async () => {
    const adapter = puppet();
    const store = conversationWith(undefined, { adapter });
    const sent = [store.send('1'), store.send('2')];
    await adapter.say('So');
    await store.destroy();
    await Promise.all(sent);
    expect(replies(store)).toMatchObject([{ text: 'So', status: 'stopped' }]);
    await expect(store.send('3')).rejects.toThrow('closed');
  });
});

describe('a listener', () => {
  it('that throws is reported, and the conversation goes on', async () => {
    const report = vi.spyOn(console, 'error').mockImplementation(() => {});
    const store = conversationWith();
    const fail = () => {
      throw new Error('Listener broke');
    };
    for (const atom of [store.$agents, store.$messages, store.$draft]) atom.listen(fail);
    store.subscribeToAgentUpdates(fail);
    const updates = recordUpdates(store);
    store.setDraft('Go');
    await store.send('Go');
    await store.nextTurn();
    expect([speakers(store), updates.at(-1)]).toEqual([['ada', 'bo'], 'bo complete']);
    expect(report).toHaveBeenCalledWith(expect.objectContaining({ message: 'Listener broke' }));
    report.mockRestore();
  });

  it('may stop a turn as soon as it appears', async () => {
    const adapter = scripted();
    const store = conversationWith(undefined, { adapter });
    store.$messages.listen((messages) => messages.at(-1).status === 'streaming' && store.stop());
    await store.send('Go');
    expect([replies(store)[0].status, adapter.turns]).toEqual(['stopped', []]);
  });

  it('may ask for the next turn on hearing that one is complete', async () => {
    const store = conversationWith();
    store.subscribeToAgentUpdates(
      ({ status }) => status === 'complete' && replies(store).length < 4 && store.nextTurn(),
    );
    await store.send('Go');
    await settled();
    expect(speakers(store)).toEqual(['ada', 'bo', 'cy', 'ada']);
  });

  it('of $messages is not told of tokens, which go to the reply’s own atom', async () => {
    const adapter = puppet();
    const store = conversationWith(undefined, { adapter });
    void store.send('Go');
    const listener = vi.fn();
    store.$messages.listen(listener);
    for (const token of ['One', ' two', ' three']) await adapter.say(token);
    expect(store.liveParts(replies(store)[0].id).get()).toEqual([{ type: 'text', text: 'One two three' }]);
    expect(listener).not.toHaveBeenCalled();
  });
});
