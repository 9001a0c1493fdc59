import type { Message } from '../../core/types.js';
import { HISTORY_MESSAGES, type HistoryRequest } from '../../core/view.js';
import type { Conversation } from '../conversation.js';

/**
 * Loads as much as the history budget can use, and returns the messages before `message` and its group. If the storage
 * fails, the conversation goes on with what is loaded.
 */
export async function historyBefore(conversation: Conversation, message?: Message): Promise<HistoryRequest> {
  const { ledger } = conversation;
  const maxMessages = conversation.settings.historyMessages ?? HISTORY_MESSAGES;
  const firstLoaded = (): number => conversation.head.length - conversation.state.thread.length;
  const missing = maxMessages - ((message?.depth ?? conversation.head.length) - firstLoaded());
  const canRead = conversation.$save.get() !== 'unsaved';
  if (canRead && missing > 0 && firstLoaded() > 0) await ledger.loadEarlier(missing).catch(() => undefined);

  const { id: openingId, depth = Infinity } = conversation.head.opening ?? {};
  const records = canRead && depth < firstLoaded() ? await ledger.readMessages(depth, depth + 1).catch(() => []) : [];

  const { thread } = conversation.state;
  let end = (message?.depth ?? conversation.head.length) - firstLoaded();
  while (message?.groupId && thread[end - 1]?.groupId === message.groupId) end -= 1;
  const opening = records.find(({ id }) => id === openingId) ?? thread[depth - firstLoaded()];
  // Twice the budget leaves room for what this agent may not see, and keeps the cost of a turn flat.
  const window = thread.slice(Math.max(0, end - 2 * maxMessages), end);
  return { thread: window, opening: depth - firstLoaded() < end ? opening : undefined, maxMessages };
}
