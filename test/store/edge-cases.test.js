import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { memoryStorage } from '../../src/storage/memory.js';
import { registerChatMode, roundRobin } from '../../src/entries/store.js';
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
  texts,
} from '../support/conversation.js';
import { eventually } from '../support/waiting.js';

const rotate = roundRobin.handleConversationProgression;
const ids = (store) => store.$messages.get().map(({ id }) => id);
const until = (test) => eventually(() => expect(test()).toBeTruthy());
const undo = [];
const register = (mode) => undo.push(registerChatMode(mode));
beforeEach(() => void vi.spyOn(console, 'error').mockImplementation(() => {}));
afterEach(() => undo.splice(0).forEach((each) => each()));
/** Fails the 200th request, so that a runaway loop ends. */
const fused = () => scripted((turn, count) => (count >= 200 ? new Error('fuse') : `Reply ${count}`));
const refusing = (test, inner = memoryStorage()) => ({
  ...inner,
  write: async (id, commit) => (test(commit) ? { refused: 'No.' } : inner.write(id, commit)),
});
const refusingMessages = () => refusing(({ messages }) => messages.length > 0);
async function opened(options, agents) {
  const store = conversationWith(agents, options);
  await store.ready;
  return store;
}
const failsFirst = () => scripted((turn, count) => (count === 1 ? new Error('x') : `Reply ${count}`));

describe('modes', () => {
  it('a planTurn that throws in its second phase does not loop', async () => {
    register({
      name: 'm',
      handleConversationProgression: rotate,
      planTurn({ continuing }) {
        if (continuing) throw new Error('bug');
        return { speakers: ['ada'], continues: true };
      },
    });
    const adapter = fused();
    await conversationWith(undefined, { mode: 'm', adapter }).send('Hi');
    expect(adapter.turns.length).toBeLessThan(5);
  });
  it('a mode that always continues meets a cap', async () => {
    register({
      name: 'm',
      handleConversationProgression: rotate,
      planTurn: () => ({ speakers: ['ada'], continues: true }),
    });
    const adapter = scripted((turn, count) => (count >= 1500 ? new Error('fuse') : `Reply ${count}`));
    await conversationWith(undefined, { mode: 'm', adapter }).send('Hi');
    expect(adapter.turns.length).toBe(51);
  });
  it('a class-based mode with load keeps its methods', async () => {
    class Mode {
      name = 'm';
      handleConversationProgression(agents) {
        return rotate(agents);
      }
      async load() {
        return {};
      }
    }
    register(new Mode());
    const store = conversationWith(undefined, { mode: 'm' });
    await store.send('Hi');
    expect([speakers(store), replies(store)[0]?.status, enabled(store), store.$floor.get().busy]).toEqual([
      ['ada'],
      'complete',
      ['bo'],
      false,
    ]);
  });
  it('load may return a class instance', async () => {
    class Rest {
      planTurn() {
        return { speakers: ['cy'] };
      }
    }
    register({ name: 'm', handleConversationProgression: rotate, load: async () => new Rest() });
    const store = conversationWith(undefined, { mode: 'm' });
    await store.send('Hi');
    expect(speakers(store)).toEqual(['cy']);
  });
  it('load is called once', async () => {
    const load = vi.fn(() => settled().then(() => ({})));
    register({ name: 'm', handleConversationProgression: rotate, load });
    await conversationWith(undefined, { mode: 'm' }).send('Hi');
    expect(load).toHaveBeenCalledTimes(1);
  });
  it('a council still sums up when a member is removed in mid-turn', async () => {
    const adapter = puppet();
    const store = conversationWith(undefined, { mode: 'council', adapter });
    void store.send('Hi');
    await until(() => adapter.open().length === 3);
    store.removeAgent('cy');
    await adapter.finish('a', 'ada');
    await adapter.finish('b', 'bo');
    await until(() => replies(store).at(-1).summary);
  });
  it('removing one of several speakers does not hold a waiting message', async () => {
    const adapter = puppet();
    const store = conversationWith(['ada', 'bo'], { mode: 'manual', adapter });
    void store.send('1');
    void store.send('2');
    await settled();
    store.removeAgent('bo');
    await adapter.finish('a', 'ada');
    await settled();
    expect(texts(store)).toContain('2');
  });
});

describe('turns', () => {
  it('skip after a failure does not skip the agent picked meanwhile', async () => {
    const adapter = puppet();
    const store = conversationWith(undefined, { adapter });
    void store.send('Hi');
    await settled();
    store.toggleAgent('cy');
    await adapter.fail();
    store.skip();
    expect(enabled(store)).toEqual(['cy']);
  });
  it('mute then skip of a failed agent does not skip its successor', async () => {
    const store = conversationWith(undefined, { adapter: failsFirst() });
    await store.send('Hi');
    store.muteAgent('ada', true);
    store.skip();
    expect(enabled(store)).toEqual(['bo']);
  });
  it('with replies=round, the others can still answer after the speaker is removed', async () => {
    const adapter = puppet();
    const store = conversationWith(undefined, { adapter, replies: 'round' });
    void store.send('Hi');
    await adapter.say('a');
    store.removeAgent('ada');
    await settled();
    expect(speakers(store)).toEqual(['ada', 'bo']);
  });
  it('a run counts only whole turns', async () => {
    await expect(conversationWith().run({ turns: 1.5 })).rejects.toThrow(/turns/);
  });
  it('a summary that waits is not begun by Stop', async () => {
    const adapter = puppet();
    const store = conversationWith(undefined, { adapter });
    void store.send('1');
    void store.summarize('cy');
    await adapter.say('a');
    store.stop();
    await settled();
    expect(adapter.open()).toHaveLength(0);
  });
});

describe('privacy', () => {
  it('a summary does not run on the backend thread that holds a whisper', async () => {
    const threads = new Map();
    const adapter = scripted((turn) => {
      const kept = new Set([...(threads.get(turn.threadId) ?? []), ...turn.messages.map(({ text }) => text)]);
      threads.set(turn.threadId, kept);
      return `I know: ${[...kept].join('|')}`;
    });
    const store = conversationWith(undefined, { adapter });
    await store.send('SECRET', { to: ['ada'] });
    await store.summarize('ada');
    expect(replies(store).at(-1).text).not.toContain('SECRET');
  });
  it('changing the array given as `to` does not widen a whisper', async () => {
    const adapter = scripted();
    const store = conversationWith(undefined, { adapter });
    const to = ['ada'];
    await store.send('SECRET', { to });
    to.push('bo');
    store.toggleAgent('bo');
    await store.nextTurn();
    expect(JSON.stringify(adapter.turns.at(-1).messages)).not.toContain('SECRET');
  });
  it("whispers to others do not use up an agent's history budget", async () => {
    const adapter = scripted();
    const store = conversationWith(undefined, { adapter, historyMessages: 4 });
    await store.send('opening');
    await store.send('public');
    for (let n = 0; n < 4; n++) await store.send('w', { to: ['ada'] });
    await store.nextTurn();
    expect(adapter.turns.at(-1).messages.map(({ text }) => text)).toContain('public');
  });
  it('the title follows an edited opening', async () => {
    const store = conversationWith();
    await store.send('my password is SECRET');
    await store.editMessage(ids(store)[0], 'Hello');
    expect(store.$title.get()).toBe('Hello');
  });
});

describe('the past', () => {
  it('editing a mention away gives the turn back', async () => {
    const store = conversationWith();
    await store.send('@Cy hi');
    await store.editMessage(ids(store)[0], 'hi');
    expect(speakers(store)).toEqual(['ada']);
  });
  it('editing given history does not depend on later turns', async () => {
    const store = conversationWith(undefined, { messages: [{ id: 'm1', role: 'user', text: 'Hi' }] });
    await store.nextTurn();
    await store.editMessage('m1', 'Hello');
    expect(speakers(store)).toEqual(['ada']);
  });
  it('briefingOf does not load the whole thread', async () => {
    const messages = Array.from({ length: 10000 }, (_, n) => ({ role: 'user', text: `m${n}` }));
    const store = conversationWith(undefined, { messages });
    await store.nextTurn();
    await store.briefingOf(ids(store).at(-1));
    expect(store.$messages.get().length).toBeLessThan(1000);
  });
  it('loadEarlier(0) does nothing', async () => {
    const store = conversationWith(undefined, {
      messages: Array.from({ length: 600 }, () => ({ role: 'user', text: 'm' })),
    });
    await store.loadEarlier(0);
    expect(store.$earlier.get()).toBe(100);
  });
  it('rewinding does not enable a muted agent', async () => {
    const store = conversationWith();
    await store.send('1');
    await store.send('2');
    store.muteAgent('bo', true);
    await store.editMessage(ids(store)[1], 'edited');
    expect(enabled(store)).toEqual(['cy']);
  });
  it('regenerating a council answer keeps the chair and the round', async () => {
    const store = conversationWith(undefined, { mode: 'council' });
    await store.send('1');
    await store.regenerate(ids(store)[2]);
    expect([enabled(store), rounds(store)]).toEqual([['ada'], [1, 1, 1, 1]]);
  });
  it('rewinding to a turn whose next agent is gone goes to its successor', async () => {
    const store = conversationWith(['ada', 'bo', 'cy', 'di']);
    await store.send('1');
    await store.send('2');
    await store.send('3');
    store.removeAgent('bo');
    await store.editMessage(ids(store)[2], 'two');
    expect(speakers(store)).toEqual(['ada', 'cy']);
  });
});

describe('storage', () => {
  it('removing an agent keeps its unsaved reply on screen', async () => {
    const store = await opened({ storage: refusingMessages() });
    await store.send('Hi');
    expect(outline(store)).toEqual(['Hi', 'ada']);
    store.removeAgent('ada');
    await settled();
    expect(texts(store).slice(0, 2)).toEqual(['Hi', 'Reply 1 from ada']);
  });
  it('a pick after an unsaved turn stands', async () => {
    const store = await opened({ storage: refusingMessages() });
    await store.send('Hi');
    store.toggleAgent('cy');
    await settled();
    expect(enabled(store)).toEqual(['cy']);
  });
  it('an unsaved message that is deleted stays deleted', async () => {
    const store = await opened({ storage: refusingMessages() });
    await store.send('Hi');
    await store.deleteMessage(ids(store)[0]);
    await settled();
    expect(texts(store)).not.toContain('Hi');
  });
  it('an unsaved waiting message that is cancelled is not sent', async () => {
    const adapter = puppet();
    const store = await opened({ storage: refusingMessages(), adapter });
    void store.send('1');
    await settled();
    void store.send('oops');
    await settled();
    store.cancelWaiting(store.$waiting.get()[0].id);
    await settled();
    await adapter.finish();
    await until(() => !store.$floor.get().busy);
    expect(texts(store)).not.toContain('oops');
  });
  it("an edit that races another store's send is not silently lost", async () => {
    const storage = memoryStorage();
    const first = await opened({ storage });
    await first.send('Hi');
    await first.excludeMessage(ids(first)[0], false);
    const delayed = [];
    const held = (id, commit) => new Promise((resolve) => delayed.push(() => resolve(storage.write(id, commit))));
    const second = await opened({ storage: { ...storage, write: held } });
    first.configure({ adapter: puppet() });
    const edited = second.editMessage(ids(second)[0], 'EDITED');
    await until(() => delayed.length);
    void first.send('more');
    await settled();
    delayed[0]();
    await expect(edited).rejects.toThrow('moved on');
  });
  it("a reply written during an outage survives its agent's removal elsewhere", async () => {
    const storage = memoryStorage();
    let down = false;
    const gate =
      (name) =>
      async (...args) => {
        if (down) throw new Error('down');
        return storage[name](...args);
      };
    const first = await opened({ storage: { ...storage, write: gate('write'), readHead: gate('readHead') } });
    await first.send('1');
    const second = await opened({ storage });
    down = true;
    await first.send('2');
    expect(outline(first)).toEqual(['1', 'ada', '2', 'bo']);
    second.removeAgent('bo');
    await settled();
    down = false;
    await until(() => first.$save.get() === 'saved');
    expect(texts(first)).toContain('Reply 2 from bo');
  });
  it('a reply written while the storage could not be opened survives recovery', async () => {
    const storage = memoryStorage();
    const earlier = await opened({ storage });
    await earlier.send('1');
    earlier.removeAgent('ada');
    await earlier.destroy();
    let down = true;
    const store = await opened({
      storage: {
        ...storage,
        readHead: async (id) => {
          if (down) throw new Error('down');
          return storage.readHead(id);
        },
      },
    });
    await store.send('2');
    const [{ text }] = replies(store);
    down = false;
    await until(() => store.$save.get() === 'saved');
    await settled();
    expect(texts(store).slice(2)).toContain(text);
  });
  it('a retry before ready works', async () => {
    const storage = memoryStorage();
    const earlier = await opened({ storage, adapter: failsFirst() });
    await earlier.send('1');
    await earlier.destroy();
    const store = conversationWith(undefined, { storage });
    await store.retry();
    await store.ready;
    expect(replies(store).map(({ status }) => status)).toEqual(['complete']);
  });
  it('a mode switch and a mute after an unsaved turn keep the unsaved thread', async () => {
    const store = await opened({ storage: refusingMessages() });
    await store.send('1');
    store.setChatMode('manual');
    await settled();
    store.muteAgent('ada', true);
    await settled();
    expect(texts(store)).toEqual(['1', 'Reply 1 from ada']);
  });
});

describe('imperfect input', () => {
  const withUsage = scripted(() => ['x', { type: 'usage', inputTokens: 1, outputTokens: 1 }], { model: 'm' });
  it.each([
    ['a number as an agent’s id', { agents: [{ id: 1, name: 'A' }] }],
    ['a temperature as a string', { agents: [{ name: 'A', temperature: '0.7' }] }],
    ['null as a model', { agents: [{ name: 'A', model: null }] }],
    ['a number as a message', {}, 42],
    ['half a price', { prices: { m: { input: 1 } }, adapter: withUsage }],
  ])('such as %s is stored in a form that opens again', async (_, options, text = 'Hi') => {
    const storage = memoryStorage();
    const store = await opened({ storage, ...options });
    await store.send(text);
    await store.destroy();
    const again = await opened({ storage, ...options });
    expect([again.$notices.get(), texts(again).length, texts(again)[0]]).toEqual([[], 2, String(text)]);
  });
  it('that cannot be understood is named', () => {
    expect(() => conversationWith([{ name: 'A', maxTokens: 'many' }])).toThrow(
      'maxTokens must be a number, not "many"',
    );
    expect(() => conversationWith(undefined, { messages: [{ id: 1, role: 'user', text: 'x' }] })).toThrow(
      'messages[0]',
    );
  });
  it('usage given as strings is counted', async () => {
    const store = conversationWith(undefined, {
      adapter: scripted(() => ['x', { type: 'usage', inputTokens: '10', cost: '0.5' }]),
    });
    await store.send('Hi');
    expect(store.$usage.get()).toEqual({ inputTokens: 10, outputTokens: 0, cost: 0.5 });
  });
  it('null as instructions means none', async () => {
    const store = conversationWith([{ name: 'A', instructions: null }]);
    await store.send('Hi');
    expect(replies(store)[0].error).toBeUndefined();
  });
  it('a blank speaker name makes no agent', async () => {
    const store = conversationWith(undefined, { adapter: scripted(() => [{ type: 'speaker', name: ' ' }, 'x']) });
    await store.send('Hi');
    expect(store.$agents.get().map(({ id }) => id)).toEqual(['ada', 'bo', 'cy']);
  });
  it('historyMessages: 0 still shows the last message', async () => {
    const adapter = scripted();
    const store = conversationWith(undefined, { adapter, historyMessages: 0 });
    await store.send('1');
    await store.send('2');
    expect(adapter.turns[1].messages.at(-1)?.text).toBe('2');
  });
  it('given history uses userName', async () => {
    const store = conversationWith(undefined, { userName: 'Kim', messages: [{ role: 'user', text: 'x' }] });
    expect(store.$messages.get()[0].name).toBe('Kim');
  });
  it('an adapter that yields plain strings is told so', async () => {
    const store = conversationWith(undefined, {
      adapter: {
        async *respond() {
          yield 'Hello';
        },
      },
    });
    await store.send('Hi');
    expect(replies(store)[0].error).not.toMatch(/empty reply/);
  });
  it('text on both sides of a tool call does not run together for the next agent', async () => {
    const adapter = scripted(() => ['Let me check.', { type: 'tool', id: 't', name: 'n', state: 'done' }, 'It is 5.']);
    const store = conversationWith(undefined, { adapter });
    await store.send('Hi');
    await store.nextTurn();
    expect(adapter.turns[1].messages[1].text).toBe('Let me check.\n\nIt is 5.');
  });
  it('an error whose message is an object is stored as text', async () => {
    const store = conversationWith(undefined, {
      adapter: {
        async *respond() {
          throw { message: { detail: 'x' } };
        },
      },
    });
    await store.send('Hi');
    expect(typeof replies(store)[0].error).toBe('string');
  });
  it('a quotation that ends in a digit does not switch trimming off', async () => {
    const store = conversationWith(undefined, { adapter: scripted(() => 'Call it "Plan 9".\nBo: I agree.') });
    await store.send('Hi');
    expect(replies(store)[0].text).toBe('Call it "Plan 9".');
  });
});

describe('the page', () => {
  it('a run lets the event loop breathe with an in-process adapter', async () => {
    const store = conversationWith(undefined, { adapter: scripted((t, n) => `w${n} x${n} y${n}`) });
    await store.run({ turns: 2 });
    setTimeout(() => store.stop(), 0);
    expect(await store.run({ turns: 1000 })).toEqual({ reason: 'stopped' });
  });
  it('a mode that sorts its agents in place does not reorder the roster', async () => {
    register({
      name: 'm',
      handleConversationProgression: (agents) => ({
        toEnable: [agents.sort((a, b) => b.name.localeCompare(a.name))[0].id],
        toDisable: [],
      }),
    });
    const store = conversationWith(undefined, { mode: 'm' });
    await store.send('Hi');
    expect(store.$agents.get().map(({ id }) => id)).toEqual(['ada', 'bo', 'cy']);
  });
});
