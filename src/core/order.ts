import type { Agent, Seat } from './types/index.js';

/** By `displayOrder`, then `addedAt` as an instant, then `id`. */
export function compareSeats(first: Seat, second: Seat): number {
  return (
    first.displayOrder - second.displayOrder ||
    Date.parse(first.addedAt) - Date.parse(second.addedAt) ||
    Number(first.id > second.id) - Number(first.id < second.id)
  );
}

export function renumber(agents: readonly Agent[]): Agent[] {
  return agents.map((agent, displayOrder) =>
    agent.displayOrder === displayOrder ? agent : { ...agent, displayOrder },
  );
}

/** The agents in rotation order, no two with the same `displayOrder`. */
export function inRotationOrder(agents: readonly Agent[]): readonly Agent[] {
  const sorted = agents.toSorted(compareSeats);
  if (sorted.some((agent, index) => agent.displayOrder === sorted[index - 1]?.displayOrder)) return renumber(sorted);
  return sorted.every((agent, index) => agent === agents[index]) ? agents : sorted;
}

export function unmutedOf(agents: readonly Agent[]): Agent[] {
  return agents.filter((agent) => !agent.muted);
}

export function firstEnabled(agents: readonly Agent[]): Agent | undefined {
  return agents.find((agent) => agent.enabled);
}

/** The next unmuted agent after `id`, wrapping round and ending with that agent itself. */
export function successorOf(agents: readonly Agent[], id: string): Agent | undefined {
  const seat = agents.findIndex((agent) => agent.id === id);
  return agents.find((agent, index) => index > seat && !agent.muted) ?? agents.find((agent) => !agent.muted);
}
