import type { FilePart } from './types.js';

export const MAX_FILES = 10;
/** The length of a message's attachments together, as text or data URLs. */
export const MAX_FILES_LENGTH = 20_000_000;

export function lengthOfFiles(files: readonly FilePart[]): number {
  return files.reduce(
    (sum, { url = '', content = '', preview = '' }) => sum + url.length + content.length + preview.length,
    0,
  );
}
