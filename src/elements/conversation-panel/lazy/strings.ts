/** The words of the parts of the panel that load on first use. */
export const lazyStrings = {
  latest: 'Jump to latest',
  bypass: 'Jump past the messages',

  cutOff: {
    length: 'Cut off at the token limit. Ask for the rest, or raise the limit.',
    filter: 'Cut off by the provider’s content filter.',
    'tool-limit': 'Cut off after too many tool calls.',
  },
  trimmed: '{name} did not see the oldest messages.',

  noAgents: 'No agent can answer yet. Add an agent first.',
  allMuted: 'No agent can answer: all are muted. Unmute one:',
  nobodyPicked: 'No agent can answer until you pick one:',

  atLeast: 'at least {amount}',
  health: 'Health',
  localHealth: 'Health (local)',
  localHealthHint: 'Measured on this page: it falls when the agents repeat themselves.',

  details: 'Cost and health',

  search: 'Search',
  searchField: 'Search this conversation',
  searching: 'Searching…',
  noMatches: 'No matches',
  matchCount: '{place} of {count}',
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
