/** Room for the focus ring, in pixels. */
const MARGIN = 3;

/** Scrolls the list alone, never the page, and not during a press or a drag. */
export function revealChip(chip: HTMLElement | undefined): void {
  const list = chip?.parentElement;
  if (!chip || !list || list.matches(':active')) return;
  const [inner, outer] = [chip.getBoundingClientRect(), list.getBoundingClientRect()];
  list.scrollBy(
    overflow(inner.left - outer.left, inner.right - outer.right),
    overflow(inner.top - outer.top, inner.bottom - outer.bottom),
  );
}

function overflow(before: number, after: number): number {
  return Math.min(before - MARGIN, 0) || Math.max(after + MARGIN, 0);
}
