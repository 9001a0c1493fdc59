/** Where a key leads from the place `at` in a list of `count`, if it is one that does. */
export function placeAfterKey(
  event: KeyboardEvent,
  at: number,
  count: number,
  isRightToLeft: boolean,
): number | undefined {
  if (event.ctrlKey || event.metaKey) return undefined;
  const right = isRightToLeft ? -1 : 1;
  return { ArrowRight: at + right, ArrowLeft: at - right, ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: count - 1 }[
    event.key
  ];
}
