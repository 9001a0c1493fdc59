import type { Agent, Message } from '../../core/types.js';
import { HISTORY_MESSAGES, type HistoryRequest } from '../../core/view.js';
import type { Conversation } from '../conversation.js';

/** The messages before `message` and its group, as far back as the history budget can use. */
export async function historyBefore(
  conversation: Conversation,
  agent: Agent,
  message: Message,
): Promise<HistoryRequest> {
  const maxMessages = Math.max(1, conversation.settings.historyMessages ?? HISTORY_MESSAGES);
  const isLong = agent.historyTokens || conversation.state.thread.length < conversation.head.length;
  const extra = isLong
    ? await (long ??= await import('./long-history.js')).prepare(conversation, agent, message, maxMessages)
    : {};

  const { head, thread } = conversation.state;
  const offset = head.length - thread.length;
  let end = message.depth - offset;
  while (message.groupId && thread[end - 1]?.groupId === message.groupId) end -= 1;
  const openingPlace = (head.opening?.depth ?? Infinity) - offset;
  // The margin leaves room for what this agent may not see, and keeps the cost of a turn flat.
  const window = thread.slice(Math.max(0, end - maxMessages - HISTORY_MESSAGES), end);
  return { thread: window, opening: openingPlace < end ? thread[openingPlace] : undefined, maxMessages, ...extra };
}

/** Kept, so that only the first use waits for it. */
let long: typeof import('./long-history.js') | undefined;
