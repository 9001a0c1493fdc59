import { idsOf } from './by-id.js';
import { NO_CHANGE, type ChatModeHandler, type ChatModeIntent } from './modes/mode.js';
import type { Agent } from './types/index.js';

/** Returns the agents after `intent`, or the same array if nothing changes. Unless `parallel`, at most one is enabled. */
export function processAgentIntent(
  agents: readonly Agent[],
  intent: ChatModeIntent,
  { parallel }: Pick<ChatModeHandler, 'parallel'>,
): readonly Agent[] {
  const toEnable = new Set(intent.toEnable);
  const toDisable = new Set(intent.toDisable);
  const isAsked = (agent: Agent): boolean => toEnable.has(agent.id);
  const stays = (agent: Agent): boolean => agent.enabled && !toDisable.has(agent.id);
  const only = parallel ? undefined : (agents.find(isAsked) ?? agents.find(stays));
  const next = agents.map((agent) => {
    const enabled = parallel ? isAsked(agent) || stays(agent) : agent === only;
    return enabled === agent.enabled ? agent : { ...agent, enabled };
  });
  // Stores compare by identity, so handing back the same array spares a render.
  return next.every((agent, index) => agent === agents[index]) ? agents : next;
}

/** Keeps the first enabled agent in order and disables the rest. */
export function enforceRoundRobinInvariant(agents: readonly Agent[]): ChatModeIntent {
  const surplus = agents.filter((agent) => agent.enabled).slice(1);
  return surplus.length > 0 ? { toEnable: [], toDisable: idsOf(surplus) } : NO_CHANGE;
}

export function enabling(id: string): ChatModeIntent {
  return { toEnable: [id], toDisable: [] };
}
