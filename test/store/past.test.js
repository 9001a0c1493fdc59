import { describe, expect, it } from 'vitest';
import { memoryStorage } from '../../src/storage/memory.js';
import {
  conversationWith,
  enabled,
  outline,
  puppet,
  replies,
  rounds,
  scripted,
  speakers,
  takeTurns,
  texts,
} from '../support/conversation.js';

const at = (store, index) => store.$messages.get().at(index);
const showVersion = (store, index, version) =>
  store.showVersion(at(store, index).id, at(store, index).versions[version].id);

async function afterFiveTurns(options) {
  const adapter = scripted((turn, count) => [`Reply ${count}`, { type: 'usage', outputTokens: 10 }]);
  const store = conversationWith(undefined, { adapter, ...options });
  await store.send('First');
  await store.send('Second');
  await takeTurns(store, 3);
  return { store, adapter };
}

describe('editing', () => {
  it('a person’s message has it answered again by whoever was next then', async () => {
    const { store } = await afterFiveTurns();
    await store.editMessage(at(store, 2).id, 'Second, reworded');
    expect(outline(store)).toEqual(['First', 'ada', 'Second, reworded', 'bo']);
    expect([enabled(store), store.$round.get()]).toEqual([['cy'], 1]);
  });

  it('keeps the earlier version and what followed, with its turn and round, also after a reload', async () => {
    const storage = memoryStorage();
    const { store } = await afterFiveTurns({ storage });
    const before = texts(store);
    await store.editMessage(at(store, 2).id, 'Reworded');
    await store.destroy();

    const reopened = conversationWith(undefined, { storage });
    await reopened.ready;
    await showVersion(reopened, 2, 0);
    expect([texts(reopened), enabled(reopened), reopened.$round.get()]).toEqual([before, ['cy'], 2]);
    await reopened.nextTurn();
    await showVersion(reopened, 2, 1);
    expect([outline(reopened), reopened.$round.get()]).toEqual([['First', 'ada', 'Reworded', 'bo'], 1]);
    await showVersion(reopened, 2, 0);
    expect(rounds(reopened)).toEqual([1, 1, 1, 2, 2, 2]);
  });

  it('an agent’s reply changes its words, and leaves the turn with the next agent', async () => {
    const { store, adapter } = await afterFiveTurns();
    await store.editMessage(at(store, 1).id, 'Better');
    expect([texts(store), enabled(store)]).toEqual([['First', 'Better'], ['bo']]);
    await store.nextTurn();
    expect(adapter.turns.at(-1).threadId).not.toBe(adapter.turns[1].threadId);
  });

  it('reaches a message far above what is loaded', async () => {
    const messages = Array.from({ length: 2000 }, (_, index) => ({
      id: `m${index}`,
      role: 'user',
      text: `Text ${index}`,
    }));
    const store = conversationWith(undefined, { messages });
    await store.editMessage('m0', 'New start');
    expect(outline(store)).toEqual(['New start', 'ada']);
    await showVersion(store, 0, 0);
    expect(at(store, -1).id).toBe('m1999');
  });

  it('is refused during a reply, for an empty text and for an unknown message', async () => {
    const store = conversationWith(undefined, { adapter: puppet() });
    void store.send('Go');
    await expect(store.editMessage(at(store, 0).id, 'New')).rejects.toThrow('stop it first');
    await expect(store.editMessage(at(store, 0).id, ' ')).rejects.toThrow('cannot be empty');
    await expect(store.editMessage('nope', 'New')).rejects.toThrow('"nope"');
  });
});

describe('regenerating', () => {
  it('writes a new version in the same round, and still counts what the old one cost', async () => {
    const { store } = await afterFiveTurns();
    await store.regenerate(at(store, 5).id);
    expect([speakers(store), rounds(store), enabled(store)]).toEqual([
      ['ada', 'bo', 'cy', 'ada'],
      [1, 1, 1, 2],
      ['bo'],
    ]);
    expect(at(store, -1)).toMatchObject({ text: 'Reply 6', status: 'complete', versions: [{}, {}] });
    expect(store.$usage.get().outputTokens).toBe(60);
  });

  it('with another agent goes on from that agent', async () => {
    const { store } = await afterFiveTurns();
    await store.regenerate(at(store, 3).id, { agentId: 'cy' });
    expect([speakers(store), rounds(store), enabled(store), store.$round.get()]).toEqual([
      ['ada', 'cy'],
      [1, 1],
      ['ada'],
      2,
    ]);
  });

  it('one of several answers given at once keeps the others, and does not show them to it', async () => {
    const adapter = scripted((_, count) => `Reply ${count}`);
    const store = conversationWith(undefined, { mode: 'manual', adapter });
    await store.send('Go');
    await store.regenerate(at(store, 2).id);
    expect(texts(store)).toEqual(['Go', 'Reply 1', 'Reply 4', 'Reply 3']);
    expect([adapter.turns[3].messages.length, rounds(store), store.$round.get()]).toEqual([1, [1, 1, 1], 2]);
  });

  it('one of several answers given at once leaves the later ones their versions', async () => {
    const store = conversationWith(undefined, { mode: 'manual', adapter: scripted((_, count) => `Reply ${count}`) });
    await store.send('Go');
    await store.regenerate(at(store, 2).id);
    await store.regenerate(at(store, 3).id);
    await store.regenerate(at(store, 1).id);
    await store.editMessage(at(store, 1).id, 'Edited');
    expect(texts(store)).toEqual(['Go', 'Edited', 'Reply 4', 'Reply 5']);

    await showVersion(store, 2, 0);
    expect(texts(store)).toEqual(['Go', 'Edited', 'Reply 2', 'Reply 5']);
    await showVersion(store, 3, 0);
    expect(texts(store)).toEqual(['Go', 'Edited', 'Reply 2', 'Reply 3']);
    expect([rounds(store), store.$round.get()]).toEqual([[1, 1, 1], 2]);

    const imported = conversationWith();
    await imported.import(await store.export('json'));
    await showVersion(imported, 2, 1);
    expect(texts(imported)).toEqual(['Go', 'Edited', 'Reply 4', 'Reply 5']);
  });
});

describe('deleting and leaving out', () => {
  it('a deleted version keeps its place, from which the others can be shown', async () => {
    const store = conversationWith(undefined, { adapter: scripted((_, count) => `Reply ${count}`) });
    await store.send('First');
    await store.editMessage(at(store, 0).id, 'Second');
    await store.deleteMessage(at(store, 0).id);
    expect([texts(store), at(store, 0).deleted]).toEqual([['', 'Reply 2'], true]);
    await showVersion(store, 0, 0);
    expect(texts(store)).toEqual(['First', 'Reply 1']);
    await showVersion(store, 0, 1);
    expect(texts(store)).toEqual(['', 'Reply 2']);
  });

  it('removes a deleted message’s words from the screen, the agents and the storage', async () => {
    const storage = memoryStorage();
    const { store, adapter } = await afterFiveTurns({ storage });
    await store.deleteMessage(at(store, 0).id);
    await store.nextTurn();
    const everything = [
      texts(store),
      adapter.turns.at(-1),
      await storage.readHead('default'),
      await storage.readMessages('default', 0, 99),
    ];
    expect(JSON.stringify(everything)).not.toContain('First');
    expect(store.$title.get()).toBe('Second');
  });

  it('hides an excluded message from agents until it is put back, and remembers what each reply was given', async () => {
    const { store, adapter } = await afterFiveTurns();
    await store.excludeMessage(at(store, 2).id, true);
    await store.nextTurn();
    await store.excludeMessage(at(store, 2).id, false);
    await store.nextTurn();
    const [without, withIt] = adapter.turns.slice(-2);
    expect([without, withIt].map((turn) => JSON.stringify(turn.messages).includes('Second'))).toEqual([false, true]);
    expect(await store.briefingOf(replies(store).at(-2).id)).toEqual({
      instructions: without.instructions,
      messages: without.messages,
    });
  });
});
