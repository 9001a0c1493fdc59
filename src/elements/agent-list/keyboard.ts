import type { Roster } from './editing.js';
import { moveAgent } from './reorder.js';
import { revealChip } from './reveal.js';

/**
 * Goes to another agent, or with Alt moves this one. It starts from the chip that has the focus now, not from the
 * event's target, since keys that were pressed while this code loaded are handled one after another.
 */
export function navigate(roster: Roster, { key, altKey }: KeyboardEvent): void {
  const { store, root } = roster;
  const agents = store.$agents.get();
  const id = root.activeElement?.closest<HTMLElement>('.chip')?.dataset.id;
  const at = agents.findIndex((agent) => agent.id === id);
  const right = root.host.matches(':dir(rtl)') ? -1 : 1;
  const places = {
    ArrowRight: at + right,
    ArrowLeft: at - right,
    ArrowDown: at + 1,
    ArrowUp: at - 1,
    Home: 0,
    End: agents.length - 1,
  };
  const to = places[key as keyof typeof places];
  if (!id) return;

  const current = altKey ? id : (agents[to]?.id ?? id);
  roster.makeCurrent(current);
  const chip = root.querySelector(`[data-id="${CSS.escape(current)}"]`) as HTMLElement;
  if (altKey) moveAgent(roster, id, to);
  else chip.querySelector<HTMLElement>('.toggle')?.focus();
  // In a narrow list the chip is about to grow.
  requestAnimationFrame(() => revealChip(chip));
}
