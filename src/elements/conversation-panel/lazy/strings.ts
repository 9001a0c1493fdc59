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

  export: { markdown: 'Export as Markdown', json: 'Export as JSON' },
  fileName: 'conversation',
  import: 'Import JSON…',
  importQuestion: 'The file’s messages and agents will replace these. This cannot be undone.',
  importConfirm: 'Choose a file',

  clear: 'Clear conversation',
  clearQuestion: 'Delete every message? The agents stay. This cannot be undone.',
  clearConfirm: 'Delete messages',
};
