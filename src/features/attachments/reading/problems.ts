import { defineProblems } from '../../../core/index.js';

export const problems = defineProblems({
  'attachment-too-large': 'It is over the limit of {megabytes} MB.',
  'attachment-empty': 'It is empty.',
  'attachment-unreadable': 'It could not be read. If it is a folder, attach the files in it.',
  'attachment-not-text-or-image': 'It is not an image, a PDF, a DOCX or a text file.',
  'attachment-image-unreadable': 'This browser cannot open the image. Save it as JPEG or PNG and attach that.',
});
