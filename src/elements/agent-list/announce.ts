import { describeNext } from '../conversation-panel/whose-turn.js';
import type { Roster } from './editing.js';

/** Tells a screen reader. */
export function announce({ root }: Roster, text: string): void {
  (root.querySelector('[role=status]') as Element).textContent = text;
}

/** Makes a change to the roster, and says whose turn it is if the change has passed that on. */
export function announcingTheTurn(roster: Roster, change: () => void): void {
  const { $floor } = roster.store;
  const before = $floor.get().nextIds.join();
  change();
  const { nextIds, undecided } = $floor.get();
  if (!undecided && nextIds.join() !== before) announce(roster, describeNext(nextIds, roster));
}
