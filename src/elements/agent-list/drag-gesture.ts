import { chipOf } from './chip.js';

/** How far a pressed pointer moves, in pixels, before it drags. */
const THRESHOLD = 6;

/** Tells a drag from a click. Calls `follow` for each pointer event of the drag, the last one included. */
export function watchForDrag(press: PointerEvent, follow: (chip: HTMLElement, event: PointerEvent) => void): void {
  const chip = chipOf(press);
  if (!chip || press.button) return;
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
    if (dragging) follow(chip, event);
  };
  for (const type of ['pointermove', 'pointerup', 'pointercancel'] as const) {
    addEventListener(type, handle, { signal: gesture.signal, capture: true });
  }
}
