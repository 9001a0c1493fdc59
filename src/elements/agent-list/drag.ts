import { css } from 'lit';
import { adoptStyles } from '../shared/adopt-styles.js';
import type { Roster } from './editing.js';
import { moveAgent } from './reorder.js';

/** Within this many pixels of the list's edge, a drag scrolls it. */
const EDGE = 16;

const dragStyles = css`
  .chip.dragged {
    opacity: 0.45;
    cursor: grabbing;
  }
  .chip[data-drop]::after {
    content: '';
    position: absolute;
    inset-block: 0;
    inset-inline-start: -4px;
    border-left: 3px solid var(--_accent);
  }
  .chip[data-drop='after']::after {
    inset-inline: auto -4px;
  }
`;

/** Marks where a dragged chip would land, and moves its agent when `event` drops it on a new place. */
export function drag(roster: Roster, chip: HTMLElement, event: PointerEvent): void {
  const list = chip.parentElement;
  if (!list?.isConnected) return;
  adoptStyles(roster.root, dragStyles);

  const chips = [...list.querySelectorAll<HTMLElement>('.chip')];
  const moving = event.type === 'pointermove';
  const bounds = list.getBoundingClientRect();
  chip.classList.toggle('dragged', moving);
  list.querySelector('[data-drop]')?.removeAttribute('data-drop');
  // Letting go well away from the list is a change of mind.
  if (event.type === 'pointercancel' || distance(bounds, event) > 4 * EDGE) return;

  const distances = chips.map((other) => distance(other.getBoundingClientRect(), event));
  const to = distances.indexOf(Math.min(...distances));
  const from = chips.indexOf(chip);
  if (!moving) return to === from ? undefined : moveAgent(roster, chip.dataset.id ?? '', to);

  if (to !== from) chips[to]?.setAttribute('data-drop', to > from ? 'after' : 'before');
  list.scrollBy(push(event.x, bounds.left, bounds.right), push(event.y, bounds.top, bounds.bottom));
}

function distance({ left, right, top, bottom }: DOMRect, { x, y }: PointerEvent): number {
  return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
}

function push(position: number, start: number, end: number): number {
  return Math.min(position - start - EDGE, 0) + Math.max(position - end + EDGE, 0);
}
