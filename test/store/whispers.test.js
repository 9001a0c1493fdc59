import { describe, expect, it } from 'vitest';
import { memoryStorage } from '../../src/storage/memory.js';
import { conversationWith, enabled, puppet, replies, rounds, scripted, speakers } from '../support/conversation.js';

/** Each agent repeats all that it was given, so a leak spreads. */
const parrot = (fails = () => false) =>
  scripted((turn, count) => (fails(count) ? new Error('Down') : `Heard: ${turn.messages.map(({ text }) => text)}`));
const readersOfSecret = ({ turns }) => [
  ...new Set(turns.filter((turn) => JSON.stringify(turn).includes('SECRET')).map(({ agent }) => agent.id)),
];

describe('while the composer whispers', () => {
  it.each([
    ['the next turn', (store) => store.nextTurn()],
    ['an empty send', (store) => store.send(' ')],
    ['a run', (store) => store.run({ turns: 2 })],
    ['a summary', (store) => store.summarize('bo')],
    ['a new version', (store) => store.regenerate(replies(store)[0].id)],
  ])('%s is as private as the whisper', async (_, start) => {
    const adapter = parrot();
    const store = conversationWith(undefined, { adapter, draftTo: ['bo'] });
    await store.send('SECRET');
    store.toggleAgent('bo');
    await start(store);
    expect(adapter.turns.length).toBeGreaterThan(1);
    expect(replies(store).filter(({ audience }) => !audience)).toEqual([]);
    await store.send('@Cy?', { to: null });
    expect(readersOfSecret(adapter)).toEqual(['bo']);
  });

  it('the second addressee answers in private too', async () => {
    const adapter = parrot();
    const store = conversationWith(undefined, { adapter, draftTo: ['bo', 'ada'] });
    await store.send('SECRET');
    await store.nextTurn();
    await store.send('@Cy?', { to: null });
    expect(speakers(store)).toEqual(['bo', 'ada', 'cy']);
    expect(readersOfSecret(adapter)).toEqual(['bo', 'ada']);
  });

  it('a public message is not edited and sent again, but a whisper is', async () => {
    const adapter = parrot();
    const store = conversationWith(undefined, { adapter });
    await store.send('Hello');
    store.configure({ draftTo: ['bo'] });
    await store.send('Between us');
    const [open, , whisper] = store.$messages.get();
    await expect(store.editMessage(open.id, 'SECRET')).rejects.toThrow('Stop whispering');
    await store.editMessage(whisper.id, 'SECRET');
    await store.editMessage(open.id, 'Hi', { to: null });
    expect(readersOfSecret(adapter)).toEqual(['bo']);
  });

  it('a public reply is not written again', async () => {
    const store = conversationWith();
    await store.send('Hello');
    store.configure({ draftTo: ['ada'] });
    await expect(store.regenerate(replies(store)[0].id)).rejects.toThrow('Stop whispering');
  });
});

describe('a whisper', () => {
  it('is not answered in public after a failed answer and a summary', async () => {
    const adapter = parrot((count) => count === 1);
    const store = conversationWith(undefined, { adapter });
    await store.send('SECRET', { to: ['bo'] });
    await store.summarize('bo');
    store.toggleAgent('bo');
    await store.nextTurn();
    await store.send('@Cy?');
    expect(replies(store).map(({ audience }) => audience)).toEqual([['bo'], undefined, ['bo'], undefined]);
    expect(readersOfSecret(adapter)).toEqual(['bo']);
  });

  it('that waits cannot be sent to the namesake of its addressee', async () => {
    const store = conversationWith(undefined, { adapter: puppet() });
    void store.send('Hello');
    void store.send('SECRET', { to: ['bo'] });
    store.removeAgent('bo');
    store.addAgent({ name: 'Bo' });
    await expect(store.sendWaiting(store.$waiting.get()[0].id)).rejects.toThrow('has been removed');
  });

  it('is not inherited by a new agent with the id of a removed one, also after a reload', async () => {
    const [adapter, storage] = [parrot(), memoryStorage()];
    const store = conversationWith([{ name: 'Ada' }, { name: 'Bo' }], { adapter, storage });
    await store.send('SECRET', { to: ['bo'] });
    store.removeAgent('bo');
    expect(store.addAgent({ name: 'Bo' })).toBe('bo');
    await store.destroy();

    const reopened = conversationWith([{ name: 'Ada' }, { name: 'Bo' }], { adapter, storage });
    await reopened.send('What did I tell you?', { to: ['bo'] });
    expect(JSON.stringify(adapter.turns[1])).not.toContain('SECRET');
    expect(adapter.turns[1].threadId).not.toBe(adapter.turns[0].threadId);
  });
});

describe('an aside leaves the public order alone', () => {
  it.each([
    ['a mention', (store) => store.send('@Cy?')],
    ['a whisper', (store) => store.send('Psst', { to: ['cy'] })],
  ])('%s does not make its addressee the chair of a council', async (_, address) => {
    const store = conversationWith(undefined, { mode: 'council' });
    await address(store);
    await store.send('Everyone');
    expect(replies(store).at(-1)).toMatchObject({ agentId: 'ada', summary: true });
  });

  it('a whisper skips nobody in round robin', async () => {
    const store = conversationWith();
    await store.send('Hello');
    await store.send('Psst', { to: ['cy'] });
    expect(enabled(store)).toEqual(['bo']);
    await store.run({ turns: 2 });
    expect(rounds(store)).toEqual([1, 1, 1, 1]);
  });

  it('two mentions do not shorten a run of three rounds', async () => {
    const adapter = puppet();
    const store = conversationWith(undefined, { adapter });
    const run = store.run({ rounds: 3 });
    for (let turn = 0; turn < 11; turn++) {
      await expect.poll(() => adapter.open().length).toBe(1);
      if (turn === 0 || turn === 3) void store.send('@Ada, really?');
      await adapter.finish(`Thought ${turn}`);
    }
    expect(await run).toEqual({ reason: 'rounds' });
    expect(speakers(store).join(' ')).toBe('ada ada bo cy ada ada bo cy ada bo cy');
  });
});
