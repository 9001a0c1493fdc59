import { latestById } from './by-id.js';
import { processAgentIntent } from './intent.js';
import { NO_CHANGE, type ChatModeHandler } from './modes/mode.js';
import { inRotationOrder } from './order.js';
import type { Head, Message } from './types/index.js';

/** A stored head with its agents in order, each once, and no more of them enabled than the mode allows. */
export function repairHead(head: Head, mode: ChatModeHandler): Head {
  return { ...head, agents: processAgentIntent(inRotationOrder(latestById(head.agents)), NO_CHANGE, mode) };
}

/** A reply that is stored as streaming, but that no turn claims, was interrupted. */
export function repairMessage(message: Message, { job }: Head): Message {
  const isOrphan = message.status === 'streaming' && !job?.turns.some(({ id }) => id === message.turnId);
  return isOrphan ? { ...message, status: 'interrupted' } : message;
}
