import { countEarlier, HISTORY_MESSAGES, type Message } from '../../core/index.js';
import type { Conversation } from '../conversation.js';
import type { TurnContext } from './turn-context.js';

/** Room for what an agent may not see. Looking no further back keeps the cost of a turn flat. */
const MARGIN = HISTORY_MESSAGES;

/** What came before a turn. */
export interface Past {
  thread: readonly Message[];
  opening?: Message;
}

/** Whether `other` was written before `message`. Parallel answers do not see each other. */
function precedes(other: Message, { depth, groupId }: Message): boolean {
  return other.depth < depth && !(groupId && other.groupId === groupId);
}

/** A storage that is known to fail is not waited for. */
const canRead = (conversation: Conversation): boolean => conversation.$save.get() !== 'unsaved';

export async function tryLoadingFrom(conversation: Conversation, depth: number): Promise<void> {
  if (canRead(conversation)) await conversation.ledger.loadFrom(depth).catch(() => undefined);
}

async function readOpening(conversation: Conversation): Promise<Message | undefined> {
  const { id, depth = Infinity } = conversation.head.opening ?? {};
  const place = depth - countEarlier(conversation.state);
  if (place >= 0 || !canRead(conversation)) return conversation.state.thread[place];
  const records = await conversation.ledger.readMessages(depth, depth + 1).catch(() => []);
  return records.find((record) => record.id === id);
}

/** Loads what the history budget can use. If the storage fails, the turn goes on with what is loaded, marked as trimmed. */
export async function readPast({ conversation, agent, message }: TurnContext, maxMessages: number): Promise<Past> {
  const phasesStart = message.procedure?.start ?? Infinity;
  const reach = Math.min(message.depth - maxMessages - MARGIN, phasesStart);
  await tryLoadingFrom(conversation, Math.min(message.depth - maxMessages, phasesStart));
  // Where the agent's last prompt began further back, this one begins there too, also after a reload.
  const last = conversation.state.thread.findLast(({ agentId, briefing }) => agentId === agent.id && briefing);
  const start = last?.briefing?.start ?? 0;
  if (last && start >= reach) await tryLoadingFrom(conversation, start);
  const opening = await readOpening(conversation);

  const { thread } = conversation.state;
  const end = thread.findLastIndex((other) => precedes(other, message)) + 1;
  return {
    thread: thread.slice(Math.max(0, reach - countEarlier(conversation.state)), end),
    opening: opening && precedes(opening, message) ? opening : undefined,
  };
}
