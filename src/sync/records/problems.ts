import { defineProblems } from '../../core/index.js';

export const problems = defineProblems({
  'not-saving': 'History is not being saved. {reason}',
  'storage-conflicts': 'History is not being saved. The storage keeps answering that it has a newer revision.',
  'newer-format':
    'A newer version of this page saved the conversation, so it is left as it is. Reload to get that version.',
  'would-replace-newer': 'History is not being saved. It would replace what the newer version saved.',
  'would-replace-damaged': 'History is not being saved. It would replace the damaged data.',
  'history-rescued':
    'The saved history was damaged and could not all be restored. The readable messages are here. The damaged data is kept aside.',
  'history-rescued-unsaved':
    'The saved history was damaged and could not all be restored. The readable messages are here. It is left as it is.',
  'history-lost': 'The saved history was damaged and could not be restored. The damaged data is kept aside.',
  'history-lost-unsaved': 'The saved history was damaged and could not be restored. It is left as it is.',
  'history-gone': 'The saved history has been removed from the storage, so this conversation starts afresh.',
});
