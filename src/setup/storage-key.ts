/** The key under which `persist` stores. An empty one stands for the page's path. */
export function storageKey(persist: string | undefined): string | undefined {
  return persist === undefined ? undefined : persist.trim() || location.pathname;
}
