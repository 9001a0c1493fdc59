import type { FilePart } from '../../../core/index.js';
import { decode, plainText } from '../../../documents/reading/index.js';
import { problems } from './problems.js';

/** The bytes behind each attachment whose encoding was a guess. They are not stored, so they last until a reload. */
const originals = new WeakMap<FilePart, Uint8Array>();

export async function readText(file: File, bytes: Uint8Array): Promise<FilePart> {
  // Systems give source files odd types, such as video/mp2t for TypeScript.
  const mediaType = /^text\/|json$|xml$/.test(file.type) ? file.type : 'text/plain';
  const part = { type: 'file', name: file.name, mediaType } as const;
  const read = await plainText(bytes);
  if (!read) throw problems.error('attachment-not-text-or-image');
  const { text: content, encoding } = read;
  if (!content) throw problems.error('attachment-empty');
  return encoding.startsWith('UTF') ? { ...part, content } : remember({ ...part, content, encoding }, bytes);
}

/** A function that reads the same file in another encoding, for as long as its bytes are at hand. */
export function rereaderOf(part: FilePart): ((encoding: string) => FilePart) | undefined {
  const bytes = originals.get(part);
  return bytes && ((encoding) => remember({ ...part, content: decode(bytes, encoding), encoding }, bytes));
}

function remember(part: FilePart, bytes: Uint8Array): FilePart {
  originals.set(part, bytes);
  return part;
}
