import type { Adapter, Agent, Message } from '../../core/index.js';
import type { Conversation } from '../conversation.js';

/** A claimed turn, as the parts of its run know it. */
export interface TurnContext {
  readonly conversation: Conversation;
  readonly id: string;
  readonly agent: Agent;
  /** Its first message, as it was when the turn was claimed. */
  readonly message: Message;
  /** Aborts once nothing more of the turn may be written. */
  readonly signal: AbortSignal;
  /** The same for each token, since reading a signal is slow in Node. */
  readonly isOver: boolean;
  /** Stores what the turn has written so far. */
  save(): Promise<void>;
}

export function requireAdapter(conversation: Conversation, agent: Pick<Agent, 'backend'>): Adapter {
  const adapter = conversation.adapterFor(agent);
  if (adapter) return adapter;
  throw new Error(
    agent.backend
      ? `There is no backend named "${agent.backend}" in the store's "adapters".`
      : 'No backend is set. Set the "backend" and "endpoint" attributes, or the store\'s "adapter".',
  );
}
