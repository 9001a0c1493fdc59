import { expect, it, vi } from 'vitest';
import { conversationWith, replies, scripted, takeTurns } from '../support/conversation.js';

vi.mock('../../src/store/runner/long-history.js', () => Promise.reject(new Error('Offline')));

it('when the code for a long history does not load, an agent still gets the latest messages', async () => {
  const adapter = scripted((_, count) => `Reply ${count}`);
  const store = conversationWith(undefined, { adapter, historyMessages: 2 });
  await store.send('Question');
  await takeTurns(store, 3);
  expect(adapter.turns.at(-1).messages.map(({ text }) => text)).toEqual(['Reply 2', 'Reply 3']);
  expect(replies(store).map(({ briefing }) => !!briefing.trimmed)).toEqual([false, false, true, true]);
});
