export function idsOf(items: readonly { id: string }[]): string[] {
  return items.map((item) => item.id);
}

/** Of several with one id, the last one stands at the place of the first. */
export function latestById<Item extends { id: string }>(items: readonly Item[]): Item[] {
  return [...new Map(items.map((item) => [item.id, item])).values()];
}
