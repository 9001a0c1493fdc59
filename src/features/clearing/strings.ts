export const strings = {
  clear: 'Clear conversation',
  clearQuestion: 'Delete every message? The agents and what you are writing stay. This cannot be undone.',
  clearConfirm: 'Delete messages',
  nothingSaid: 'Nothing has been said yet.',
};
