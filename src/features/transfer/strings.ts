export const strings = {
  export: { markdown: 'Export as Markdown', json: 'Export as JSON' },
  fileName: 'conversation',
  import: 'Import JSON…',
  importQuestion: 'The file’s messages and agents will replace these. This cannot be undone.',
  importConfirm: 'Choose a file',
};
