import { expect, it } from 'vitest';
import { conversationWith, replies, scripted, settled, speakers } from '../support/conversation.js';

async function councilWhere(fails = []) {
  const adapter = scripted((_, count) => (fails.includes(count) ? new Error('Down') : `Reply ${count}`));
  const store = conversationWith(undefined, { mode: 'council', adapter });
  await store.send('Go');
  return { store, adapter };
}

it('a council’s summary is written again at once when one answer is', async () => {
  const { store, adapter } = await councilWhere();
  await store.regenerate(replies(store)[1].id);
  expect(adapter.turns.slice(4).map(({ agent }) => agent.id)).toEqual(['bo', 'ada']);
  expect(adapter.turns[5].messages.map(({ text }) => text)).toEqual(['Go', 'Reply 1', 'Reply 5', 'Reply 3']);
  expect(replies(store).at(-1)).toMatchObject({ summary: true, text: 'Reply 6' });
});

it('skipping one of two failed members leaves the other to be tried again', async () => {
  const { store } = await councilWhere([1, 2]);
  store.skip(replies(store)[0].id);
  expect(store.$floor.get().unfinished).toMatchObject([{ agentId: 'bo' }]);
  await store.retry();
  expect(replies(store).map(({ status }) => status)).toEqual(['error', 'complete', 'complete', 'complete']);
});

it('nobody sums up when every member has failed and is skipped', async () => {
  const { store, adapter } = await councilWhere([1, 2, 3]);
  store.skip();
  await settled();
  expect(adapter.turns).toHaveLength(3);
});

it('a deleted answer stays deleted when its neighbour shows another version', async () => {
  const { store, adapter } = await councilWhere();
  await store.regenerate(replies(store)[0].id);
  await store.deleteMessage(replies(store)[1].id);
  const [{ id, versions }] = replies(store);
  await store.showVersion(id, versions[0].id);
  expect(speakers(store)).toEqual(['ada', 'cy', 'ada']);
  await store.send('@Cy?');
  expect(JSON.stringify(adapter.turns.at(-1).messages)).not.toContain('Reply 2');
});
