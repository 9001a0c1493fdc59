/** Room for the focus ring, in pixels. */
const MARGIN = 3;

/** Scrolls the list alone, never the page, and not during a press or a drag. */
export function revealChip(chip: HTMLElement | undefined): void {
  const list = chip?.parentElement;
  if (!chip || !list || list.matches(':active')) return;
  list.style.removeProperty('--_slack');
  if (list.scrollWidth > list.clientWidth) return revealInRow(chip, list);
  const [inner, outer] = [chip.getBoundingClientRect(), list.getBoundingClientRect()];
  list.scrollBy(0, Math.min(inner.top - outer.top - MARGIN, 0) || Math.max(inner.bottom - outer.bottom + MARGIN, 0));
}

/** Shows as many chips before this one as fit whole. */
function revealInRow(chip: HTMLElement, list: HTMLElement): void {
  const forward = list.matches(':dir(rtl)') ? -1 : 1;
  const edge = (element: Element, side: number): number =>
    element.getBoundingClientRect()[side === forward ? 'right' : 'left'] * forward;
  const startOf = (element: Element): number => edge(element, -1);
  const leastStart = edge(chip, 1) + 2 * MARGIN - list.clientWidth;
  const first = [...list.children].find((other) => startOf(other) >= leastStart || other === chip) ?? chip;
  const distance = startOf(first) - startOf(list.children[0] as Element);
  // Near its end the row is too short to be scrolled that far.
  list.style.setProperty('--_slack', `${Math.max(0, distance + list.clientWidth - list.scrollWidth)}px`);
  list.scrollLeft = distance * forward;
}
