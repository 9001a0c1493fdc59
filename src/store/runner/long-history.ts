import { HISTORY_MESSAGES, withinBudget, type History, type Message } from '../../core/index.js';
import type { Conversation } from '../conversation.js';
import { loadEarlier, readMessages } from '../records.js';
import { precedes } from './history.js';
import type { TurnRun } from './turn-run.js';

const firstLoaded = ({ head, state }: Conversation): number => head.length - state.thread.length;

/** A storage that is known to fail is not waited for. */
const canRead = (conversation: Conversation): boolean => conversation.$save.get() !== 'unsaved';

async function readOpening(conversation: Conversation): Promise<Message | undefined> {
  const { id, depth = Infinity } = conversation.head.opening ?? {};
  const place = depth - firstLoaded(conversation);
  if (place >= 0 || !canRead(conversation)) return conversation.state.thread[place];
  const records = await readMessages(conversation.ledger, depth, depth + 1).catch(() => []);
  return records.find((record) => record.id === id);
}

/** Loads what the history budget can use, and keeps to it. If the storage fails, the turn goes on with what is loaded. */
export async function longHistory(
  { conversation, agent, message }: TurnRun,
  viewerId: string | undefined,
  maxMessages: number,
): Promise<History> {
  const missing = Math.min(firstLoaded(conversation), maxMessages - (message.depth - firstLoaded(conversation)));
  if (missing > 0 && canRead(conversation)) await loadEarlier(conversation.ledger, missing).catch(() => undefined);
  const opening = await readOpening(conversation);

  const { thread } = conversation.state;
  const end = thread.findLastIndex((other) => precedes(other, message)) + 1;
  return withinBudget({
    // The margin leaves room for what this agent may not see, and keeps the cost of a turn flat.
    thread: thread.slice(Math.max(0, end - maxMessages - HISTORY_MESSAGES), end),
    opening: opening && precedes(opening, message) ? opening : undefined,
    viewerId,
    maxMessages,
    maxTokens: agent.historyTokens,
  });
}
