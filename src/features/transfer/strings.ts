export const strings = {
  export: { markdown: 'Export as Markdown', json: 'Export as JSON' },
  fileName: 'conversation',
  publish: 'Export for publishing',
  publishHint: 'Without instructions, whispers, reasoning or costs',
  import: 'Import JSON…',
  importQuestion: 'The file’s messages and agents will replace these. This cannot be undone.',
  importConfirm: 'Choose a file',
};
