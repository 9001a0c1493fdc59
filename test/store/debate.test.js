import { expect, it } from 'vitest';
import { conversationWith, replies, scripted, speakers } from '../support/conversation.js';
import { ballot, decisionsIn, isReview } from '../support/voting.js';

const DEBATERS = [
  { name: 'Ada', side: 'for' },
  { name: 'Bo', side: 'against' },
];
const JUDGES = [{ name: 'Cy' }, { name: 'Di' }, { name: 'Ed' }];

function debateOf(agents, fails = () => false) {
  const adapter = scripted(({ agent, output }, count) => {
    if (fails(count)) return new Error('Down');
    return output ? ballot(agent.id === 'ed' ? 'against' : 'for') : `Speech ${count} by ${agent.name}`;
  });
  return { adapter, store: conversationWith(agents, { mode: 'debate', adapter }) };
}

it('a debate has blind openings, then rebuttals and closings in alternating order, each under a heading', async () => {
  const { store, adapter } = debateOf(DEBATERS);
  await store.send('Ban cars?');
  expect(
    replies(store)
      .slice(0, 6)
      .map(({ agentId, phase }) => `${phase.heading} ${agentId}`),
  ).toEqual(['Opening ada', 'Opening bo', 'Rebuttal bo', 'Rebuttal ada', 'Closing ada', 'Closing bo']);
  expect(adapter.turns.map(({ messages }) => messages.length)).toEqual([1, 1, 3, 4, 5, 6]);
  expect(adapter.turns[2].task).toMatch(/"against".*rebuttal/);
  expect(await store.export('markdown')).toMatch(/Opening[^]*Ada \(for\)[^]*Rebuttal[^]*Bo \(against\)[^]*Closing/);
});

it('agents without a side judge, and review by sides and not by names', async () => {
  const { store, adapter } = debateOf([...DEBATERS, ...JUDGES]);
  await store.send('Ban cars?');
  expect(decisionsIn(store)).toMatchObject([
    { choice: 'for', by: 'judges', tally: { for: 2, against: 1 }, dissent: ['ed'], requests: 12 },
  ]);
  expect(adapter.turns[6].task).toContain('Ada argued "for", Bo argued "against"');
  const review = JSON.stringify(adapter.turns.find(isReview));
  expect(review).not.toMatch(/\b(Ada|Bo|Di|Ed)\b/);
  expect(review).toContain('The side \\"against\\"');
});

it('with no judge the person is asked, and naming a side decides it for free', async () => {
  const { store, adapter } = debateOf(DEBATERS);
  await store.send('Ban cars?');
  expect(replies(store).at(-1).parts).toMatchObject([
    { name: 'verdict-request', data: { options: ['for', 'against'] } },
  ]);
  await store.send(' Against.');
  expect([decisionsIn(store), adapter.turns.length]).toMatchObject([[{ choice: 'against', by: 'person' }], 6]);
});

it.each([2, 3, 6])('a failure of speech %i is retried alone, and the debate goes on from there', async (failing) => {
  const { store, adapter } = debateOf([...DEBATERS, JUDGES[0]], (count) => count === failing);
  await store.send('Ban cars?');
  await store.retry();
  expect(speakers(store).join(' ')).toBe('ada bo bo ada ada bo cy ');
  expect(adapter.turns).toHaveLength(8);
});

it('a rebuttal that is written again is followed by the other side’s', async () => {
  const { store } = debateOf(DEBATERS);
  await store.send('Ban cars?');
  await store.regenerate(replies(store)[2].id);
  expect(speakers(store).join(' ')).toBe('ada bo bo ada ada bo ');
});

it('sides that differ only in letter case are one side, which is too few', async () => {
  const { store, adapter } = debateOf([DEBATERS[0], { name: 'Bo', side: ' For ' }]);
  await store.send('Ban cars?');
  expect([store.$notices.get()[0].problem.code, adapter.turns]).toEqual(['too-few-sides', []]);
});

it('a whisper to a halted debate leaves it where it was', async () => {
  const { store, adapter } = debateOf(DEBATERS, (count) => count === 3);
  await store.send('Ban cars?');
  await store.send('Mention the trams', { to: ['ada'] });
  await store.nextTurn();
  expect(adapter.turns.map(({ agent }) => agent.id)).toEqual(['ada', 'bo', 'bo', 'ada', 'bo', 'ada', 'ada', 'bo']);
  expect(store.$messages.get().at(-1).parts).toMatchObject([{ name: 'verdict-request' }]);
});

it('the motion stays in every prompt, however little history fits', async () => {
  const { store, adapter } = debateOf([...DEBATERS, ...JUDGES]);
  store.configure({ historyMessages: 4 });
  await store.send('Ban cars?');
  adapter.turns.length = 0;
  await store.send('Tax planes?');
  expect(adapter.turns.filter(({ messages }) => messages.some(({ text }) => text === 'Tax planes?'))).toHaveLength(12);
});
