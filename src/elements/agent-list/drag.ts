import type { Roster } from '../../setup/index.js';
import { chipOf } from './chip.js';

/** How far a pressed pointer moves, in pixels, before it drags. */
const THRESHOLD = 6;
/** Within this many pixels of the list's edge, a drag scrolls it. */
const EDGE = 16;

/** Tells a drag from a click, and follows it to its end. */
export function watchForDrag(roster: Roster, press: PointerEvent): void {
  const chip = chipOf(press);
  if (!chip || press.button || roster.refusalOf('move')) return;
  const gesture = new AbortController();
  let dragging = false;

  const handle = (event: PointerEvent): void => {
    if (event.pointerId !== press.pointerId) return;
    if (event.type !== 'pointermove') gesture.abort();
    else if (!dragging && Math.hypot(event.x - press.x, event.y - press.y) > THRESHOLD) {
      dragging = true;
      // The click that ends the drag then goes to the chip, not to one of its buttons.
      chip.setPointerCapture(event.pointerId);
    }
    if (dragging) drag(roster, chip, event);
  };
  for (const type of ['pointermove', 'pointerup', 'pointercancel'] as const) {
    addEventListener(type, handle, { signal: gesture.signal, capture: true });
  }
}

/** Marks where a dragged chip would land, and moves its agent when `event` drops it on a new place. */
function drag(roster: Roster, chip: HTMLElement, event: PointerEvent): void {
  const list = chip.parentElement;
  if (!list?.isConnected) return;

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
  if (!moving) return to === from ? undefined : roster.moveAgent(chip.dataset.id ?? '', to);

  if (to !== from) chips[to]?.setAttribute('data-drop', to > from ? 'after' : 'before');
  list.scrollBy(push(event.x, bounds.left, bounds.right), push(event.y, bounds.top, bounds.bottom));
}

function distance({ left, right, top, bottom }: DOMRect, { x, y }: PointerEvent): number {
  return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
}

function push(position: number, start: number, end: number): number {
  return Math.min(position - start - EDGE, 0) + Math.max(position - end + EDGE, 0);
}
