import { enabling } from '../intent.js';
import { agentIdFromName } from '../names.js';
import type { Agent, Message, ToolPart } from '../types/index.js';
import { NO_CHANGE, type ChatModeHandler } from './mode.js';
import { rotate } from './round-robin.js';

const MAX_TRANSFERS = 3;

/** Whom these parts of a reply hand the conversation to, if anyone. */
export function transferIn({ parts = [] }: Pick<Message, 'parts'>): ToolPart['transfer'] {
  return parts.filter((part) => part.type === 'tool').find(({ transfer }) => transfer)?.transfer;
}

/** The agents that this one may transfer to, after the transfers that the latest message has already led to. */
export function transferTargets(
  { id, handoffs }: Agent,
  agents: readonly Agent[],
  thread: readonly Message[],
): Agent[] {
  const asked = thread.findLastIndex(({ role, audience }) => role === 'user' && !audience);
  const passedOn = thread.slice(asked + 1).flatMap((reply) => (transferIn(reply) ? [reply.agentId] : []));
  if (passedOn.length >= MAX_TRANSFERS) return [];
  // Authors also write the name that an id was made from.
  const allowed = handoffs?.flatMap((typed) => [typed, agentIdFromName(typed)]);
  return agents.filter(
    (other) => other.id !== id && !other.muted && !passedOn.includes(other.id) && (allowed?.includes(other.id) ?? true),
  );
}

export const team: ChatModeHandler = {
  name: 'team',
  label: 'Team',
  description: 'One agent is in charge, and can transfer to a colleague.',
  transfers: true,
  handleConversationProgression(agents, { reply }) {
    if (!reply) return rotate(agents);
    const to = agents.find(({ id, muted }) => id === transferIn(reply)?.agentId && !muted);
    return to ? enabling(to.id) : NO_CHANGE;
  },
};
