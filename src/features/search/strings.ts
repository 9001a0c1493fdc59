export const strings = {
  search: 'Search',
  field: 'Search this conversation',
  searching: 'Searching…',
  noMatches: 'No matches',
  matchCount: '{place} of {count}',
  older: 'Older',
  newer: 'Newer',
  close: 'Close',
};
