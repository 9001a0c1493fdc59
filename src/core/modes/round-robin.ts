import { enabling } from '../intent.js';
import { compareSeats, firstEnabled, successorOf } from '../order.js';
import type { Agent } from '../types/index.js';
import { NO_CHANGE, type ChatModeHandler, type ChatModeIntent } from './mode.js';

/** Passes the turn from the enabled agent to the next unmuted one. */
export function rotate(agents: readonly Agent[]): ChatModeIntent {
  const current = firstEnabled(agents);
  if (!current) return NO_CHANGE;
  const next = successorOf(agents, current.id);
  return { toEnable: next ? [next.id] : [], toDisable: [current.id] };
}

/** An agent that joins, or is unmuted, gets the turn if nobody else could have it. */
export function enableIfAlone(agents: readonly Agent[], id: string): ChatModeIntent {
  const isAlone = agents.every((agent) => (agent.id === id ? !agent.muted : agent.muted && !agent.enabled));
  return isAlone ? enabling(id) : NO_CHANGE;
}

export const roundRobin = {
  name: 'round-robin',
  label: 'Round robin',
  description: 'One agent answers at a time, in order.',
  handleConversationProgression: rotate,
  handleAgentAdded: enableIfAlone,
  handleAgentRemoved: (agents, id) => (firstEnabled(agents)?.id === id ? rotate(agents) : NO_CHANGE),
  endsRound(agents, { last }) {
    const next = firstEnabled(agents);
    return !!next && compareSeats(next, agents.find((agent) => agent.id === last.id) ?? last) <= 0;
  },
} satisfies ChatModeHandler;
