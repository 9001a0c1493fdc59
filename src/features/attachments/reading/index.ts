import type { AttachmentReader } from '../../../setup/index.js';
import { readDocumentOrText } from './document.js';
import { isPicture, readPicture } from './picture.js';

export { renderEncoding } from './encoding-choice.js';

/** The first that accepts a file reads it. */
export const fileReaders: AttachmentReader[] = [
  { accepts: isPicture, read: readPicture },
  { accepts: () => true, read: readDocumentOrText },
];
