import type { FilePart } from '../types/index.js';

export const MAX_FILES = 10;
/** The length of a message's attachments together, as text or data URLs. One that is kept apart counts by its bytes. */
export const MAX_FILES_LENGTH = 20_000_000;

function lengthOfFile({ url = '', content = '', preview = '', stored }: FilePart): number {
  return stored ? stored.bytes + (stored.preview?.bytes ?? 0) : url.length + content.length + preview.length;
}

export function lengthOfFiles(files: readonly FilePart[]): number {
  return files.reduce((sum, file) => sum + lengthOfFile(file), 0);
}
