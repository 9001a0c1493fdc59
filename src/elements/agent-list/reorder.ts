import { allows } from '../shared/allows.js';
import type { Roster } from './editing.js';
import { editingStrings as strings } from './editing.strings.js';

/** Moves an agent to `index`, if there is such a place, and tells a screen reader. */
export function moveAgent(roster: Roster, id: string, index: number): void {
  const { store, root, locked, t } = roster;
  const agents = store.$agents.get();
  const agent = agents.find((agent) => agent.id === id);
  if (!agent || !agents[index] || locked || !allows(store, 'turn-order')) return;
  store.moveAgent(id, index);
  (root.querySelector('[role=status]') as Element).textContent = t(strings.moved, agent.name, index + 1, agents.length);
}
