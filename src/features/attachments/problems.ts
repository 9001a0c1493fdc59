import { defineProblems } from '../../core/index.js';

export const problems = defineProblems({
  'attachments-too-many': 'A message takes at most {count} files.',
  'attachments-too-large':
    'A message takes at most {megabytes} MB of files, and an image counts a third more than its size.',
  'attachment-no-reader': 'It is of a kind that cannot be read here.',
  'attachment-refused-on-send': 'The message was not sent, because a file was refused.',
  'attachment-cancelled-on-send': 'The message was not sent, because reading a file was cancelled.',
});
