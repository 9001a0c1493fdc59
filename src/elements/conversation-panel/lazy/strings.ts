/** The words of the parts of the panel that load on first use. */
export const lazyStrings = {
  search: 'Search',
  searchField: 'Search this conversation',
  searching: 'Searching…',
  noMatches: 'No matches',
  matchCount: (place: number, count: number) => `${place.toLocaleString()} of ${count.toLocaleString()}`,
  older: 'Older',
  newer: 'Newer',
  close: 'Close',

  clear: 'Clear conversation',
  clearQuestion: 'Delete every message? The agents stay. This cannot be undone.',
  clearConfirm: 'Delete messages',
};
