import { expect, it } from 'vitest';
import { chatHistory } from '../../src/core/prompts/chat-history.js';
import { memoryStorage } from '../../src/storage/memory.js';
import { conversationWith, enabled, outline, replies, scripted, speakers } from '../support/conversation.js';
import { callTo, offered } from '../support/tools.js';

const AGENTS = [
  { name: 'Triage', handoffs: ['billing', 'Tech'] },
  { name: 'Billing', description: 'Invoices and refunds', instructions: 'Secret' },
  { name: 'Tech' },
  { name: 'Legal' },
];
const transferTo = (to, id = 'c1') => callTo('transfer', { id, input: { to } });
const targets = ({ tools }) => tools[0]?.parameters.properties.to.enum ?? [];
const team = (script, options, agents = AGENTS) => {
  const adapter = scripted(script);
  return { adapter, store: conversationWith(agents, { mode: 'team', adapter, ...options }) };
};
const toBilling = ({ agent }) => (agent.id === 'triage' ? transferTo('billing') : 'How can I help?');

it('the first agent answers and stays in charge, also where every agent would reply', async () => {
  const { store } = team(undefined, { replies: 'round' });
  for (const text of ['One', 'Two']) await store.send(text);
  expect(speakers(store)).toEqual(['triage', 'triage']);
});

it('the colleague answers at once, before a waiting message, and stays in charge across a reload', async () => {
  const storage = memoryStorage();
  const { store, adapter } = team(toBilling, { storage, context: '/invoices' });
  await Promise.all([store.send('One'), store.send('Two')]);
  expect(outline(store)).toEqual(['One', 'triage', 'billing', 'Two', 'billing']);
  expect(adapter.turns).toHaveLength(3);
  expect(chatHistory(adapter.turns[1])[0].text).toMatch(/Billing has taken over.*\/invoices/s);
  expect(await store.export('markdown')).toContain('> *Transferred to Billing*');
  await store.destroy();
  const { store: reopened } = team(toBilling, { storage });
  await reopened.ready;
  expect(enabled(reopened)).toEqual(['billing']);
  expect(replies(reopened)[0].parts[0].transfer).toEqual({ agentId: 'billing', name: 'Billing' });
});

it('only unmuted agents among its handoffs can be named, by id or by name', async () => {
  const { store, adapter } = team(({ agent, steps }) =>
    agent.id === 'triage' ? transferTo(['legal', 'tech', 'BILLING '][steps.length]) : 'Here.',
  );
  store.muteAgent('tech', true);
  await store.send('Go');
  expect(targets(adapter.turns[0])).toEqual(['billing']);
  expect(replies(store)[0].parts.map(({ state }) => state)).toEqual(['failed', 'failed', 'done']);
  expect(speakers(store)).toEqual(['triage', 'billing']);
});

it('handoffs take the name that an id was made from, in any script', async () => {
  const names = ['Νίκος', 'Tech Support', 'ＡＩ'];
  const { store, adapter } = team(undefined, {}, [
    { name: 'Triage', handoffs: names },
    ...names.map((name) => ({ name })),
  ]);
  await store.send('Go');
  expect(targets(adapter.turns[0])).toEqual(['νίκος', 'tech-support', 'ａｉ']);
});

it('a message leads to at most three transfers, never back, and the next message starts afresh', async () => {
  const eager = (turn) => (targets(turn).length > 0 ? transferTo(targets(turn)[0]) : 'Mine, then.');
  const { store } = team(eager, {}, ['a', 'b', 'c', 'd', 'e']);
  for (const text of ['One', 'Two']) await store.send(text);
  expect(outline(store)).toEqual(['One', 'a', 'b', 'c', 'd', 'Two', 'd', 'a', 'b', 'c']);
});

it('of two transfers at once, the first counts', async () => {
  const { store } = team(({ agent }) =>
    agent.id === 'triage' ? [transferTo('tech'), transferTo('billing', 'c2')] : 'Hi',
  );
  await store.send('Go');
  expect(speakers(store)).toEqual(['triage', 'tech']);
  expect(replies(store)[0].parts.map(({ state }) => state)).toEqual(['done', 'failed']);
});

it('a colleague who fails is retried, and still cannot pass it back', async () => {
  const { store, adapter } = team((turn, count) => (count === 2 ? new Error('Down') : toBilling(turn)));
  await store.send('Go');
  await store.retry();
  expect(outline(store)).toEqual(['Go', 'triage', 'billing']);
  expect(targets(adapter.turns[2])).toEqual(['tech', 'legal']);
});

it('an edit of the message goes back to who was in charge then', async () => {
  const { store } = team((turn) => (turn.messages[0].text === 'Bill' ? toBilling(turn) : 'Hello'));
  await store.send('Bill');
  await store.editMessage(store.$messages.get()[0].id, 'Hello');
  expect([speakers(store), enabled(store)]).toEqual([['triage'], ['triage']]);
});

it('a whisper, a summary and other modes offer no transfer', async () => {
  const { store, adapter } = team();
  await store.send('Psst', { to: ['triage'] });
  await store.summarize('triage');
  store.setChatMode('round-robin');
  await store.send('Go');
  expect(adapter.turns.map(offered)).toEqual([[], [], []]);
});

it.each(['roles', 'shared'])(
  'agents and the moderator know descriptions, and no instructions (%s)',
  async (promptLayout) => {
    const { store, adapter } = team(() => 'Tech', { mode: 'moderated', promptLayout });
    await store.send('Go');
    expect(adapter.turns.map(({ agent }) => agent.name)).toEqual(['Moderator', 'Tech']);
    for (const { instructions } of adapter.turns) {
      expect(instructions).toContain('- Billing: Invoices and refunds');
      expect(instructions).not.toContain('Secret');
    }
  },
);
