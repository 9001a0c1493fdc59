import type { FilePart } from '../../../core/index.js';
import { bytesOf } from './bytes.js';
import { detectEncoding } from './encodings.js';
import { problems } from './problems.js';

/* eslint-disable no-control-regex */
/** What other encodings leave when they are read as UTF-8. ISO-2022 is ASCII with escapes. */
const NOT_UTF_8 = /[\0\ufffd]|\x1b\$/;
/** Control characters that no text has. Tabs, line and page breaks, the bell, backspace and escape pass. */
const BINARY = /^%PDF-|[\0-\x06\x0e-\x19]/;
/* eslint-enable no-control-regex */

/** The bytes behind each attachment whose encoding was a guess. They are not stored, so they last until a reload. */
const originals = new WeakMap<FilePart, Uint8Array>();

export async function readText(file: File): Promise<FilePart> {
  const bytes = await bytesOf(file);
  // Systems give source files odd types, such as video/mp2t for TypeScript.
  const mediaType = /^text\/|json$|xml$/.test(file.type) ? file.type : 'text/plain';
  const part = { type: 'file', name: file.name, mediaType } as const;
  const asUtf8 = decode(bytes, 'UTF-8');
  const encoding = NOT_UTF_8.test(asUtf8) ? await detectEncoding(bytes) : 'UTF-8';
  const content = encoding && (encoding === 'UTF-8' ? asUtf8 : decode(bytes, encoding));
  if (!encoding || content === undefined || BINARY.test(content)) throw problems.error('attachment-not-text-or-image');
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

function decode(bytes: Uint8Array, encoding: string): string {
  return new TextDecoder(encoding).decode(bytes).replace(/\r\n?/g, '\n');
}
