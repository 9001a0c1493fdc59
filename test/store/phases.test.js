import { expect, it, onTestFinished } from 'vitest';
import { registerChatMode } from '../../src/entries/store.js';
import { memoryStorage } from '../../src/storage/memory.js';
import { conversationWith, replies, scripted, speakers } from '../support/conversation.js';
import { decisionsIn, tableThatVotes, voters, YES_NO } from '../support/voting.js';

const NUMBER = { type: 'number' };

/** Everyone guesses in turn, then again, and the second guesses are added up. */
function guessing(second, script = (_, count) => `${count}`) {
  const mode = {
    name: 'guess',
    handleConversationProgression: () => ({ toEnable: [], toDisable: [] }),
    planTurn({ agents, phases }) {
      const step = { speakers: agents.map(({ id }) => id), output: NUMBER, continues: true };
      if (phases.length === 0) return { ...step, heading: 'Guesses', task: 'Guess.', inOrder: true, sees: 'nobody' };
      if (phases.length === 1) return { ...step, task: 'Guess again.', ...second };
      const sum = phases[1].replies.reduce((total, { output = 0 }) => total + output, 0);
      return { speakers: [], result: { name: 'sum', heading: 'Sum', data: sum, text: `The sum is ${sum}.` } };
    },
  };
  onTestFinished(registerChatMode(mode));
  const adapter = scripted(script);
  return { adapter, store: conversationWith(undefined, { mode: 'guess', adapter }) };
}

const seenBy = ({ messages }) => messages.slice(1).map(({ name }) => name);

it.each([
  [{}, ['Ada', 'Bo', 'Cy']],
  [{ inOrder: true }, ['Ada', 'Bo', 'Cy', 'Ada', 'Bo']],
  [{ sees: 'nobody' }, ['Cy']],
  [{ sees: 'anonymous' }, ['Answer A', 'Answer B', 'Answer C']],
  [{ sees: 'anonymous', hidesOwn: true }, ['Answer A', 'Answer B']],
])('a mode’s phase with %j shows its last speaker %j, and the briefing says the same', async (second, seen) => {
  const { store, adapter } = guessing(second);
  await store.send('How many?');
  expect(adapter.turns.slice(0, 3).map(seenBy)).toEqual([[], [], []]);
  expect(adapter.turns[5]).toMatchObject({ task: 'Guess again.', output: NUMBER });
  expect(seenBy(adapter.turns[5])).toEqual(seen);
  expect((await store.briefingOf(replies(store)[5].id)).messages).toEqual(adapter.turns[5].messages);
  expect(replies(store).at(-1).parts).toEqual([{ type: 'data', name: 'sum', data: 15, text: 'The sum is 15.' }]);
});

it.each([2, 5])(
  'a failure of request %i halts the phases, and the next turn asks only that member again',
  async (failing) => {
    const { store, adapter } = guessing({}, (_, count) => (count === failing ? new Error('Down') : '1'));
    await store.send('How many?');
    expect(store.$floor.get().unfinished).toMatchObject([{ agentId: 'bo' }]);
    await store.nextTurn();
    expect([speakers(store).join(' '), adapter.turns.length]).toEqual(['ada bo cy ada bo cy ', 7]);
  },
);

it('a council that a cap has cut short goes on with the rest, who do not see the first', async () => {
  const adapter = scripted();
  const store = conversationWith(undefined, { mode: 'council', adapter });
  await store.run({ turns: 2 });
  await store.nextTurn();
  expect(adapter.turns.map(({ agent, messages }) => `${agent.id} ${messages.length}`)).toEqual([
    'ada 0',
    'bo 0',
    'cy 0',
    'ada 3',
  ]);
});

it('a decision of more ballots than a store loads at first is resumed and counted whole', async () => {
  const votes = Object.fromEntries(Array.from({ length: 60 }, (_, seat) => [`a${seat}`, seat < 20 ? 'yes' : 'no']));
  const settings = { mode: 'decide', ...YES_NO, storage: memoryStorage() };
  const { store } = tableThatVotes(votes, settings);
  await store.run({ turns: 110 });
  await store.destroy();
  const adapter = voters(votes);
  const reopened = conversationWith(Object.keys(votes), { ...settings, adapter });
  await reopened.retry();
  expect(adapter.turns.map(({ messages }) => messages.length)).toEqual(Array(10).fill(60));
  expect(decisionsIn(reopened)).toMatchObject([{ tally: { yes: 20, no: 40 }, firstTally: { yes: 20, no: 40 } }]);
});

it('a public export keeps the phases and the decision, without tasks, costs or errors', async () => {
  const { store } = tableThatVotes({ ada: 'yes', bo: 'yes', cy: new Error('Key sk-123 refused') });
  await store.send('Psst', { to: ['ada'] });
  await store.decide('Ship?', YES_NO);
  const json = await store.export('json', { public: true });
  expect(json).not.toMatch(/sk-123|0\.5|Choose exactly|Requests/);
  const reader = conversationWith();
  await reader.import(json);
  expect(decisionsIn(reader)).toMatchObject([{ choice: 'yes' }]);
  expect(replies(reader)[0]).toMatchObject({ procedure: { start: 0 }, phase: { folded: true } });
});
