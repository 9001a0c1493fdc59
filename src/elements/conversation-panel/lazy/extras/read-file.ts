import type { FilePart } from '../../../../core/index.js';
import { fill } from '../../../../language/index.js';
import { strings } from './strings.js';

export const MAX_FILE_MEGABYTES = 10;

/** The start of each kind of image that models take. A file's name and type are often wrong or missing. */
const SIGNATURES = Object.entries({
  'image/png': /^.PNG\r\n/s,
  'image/jpeg': /^\xff\xd8\xff/,
  'image/gif': /^GIF8[79]a/,
  'image/webp': /^RIFF.{4}WEBP/s,
});
/** Control characters that no text has. Tabs, line and page breaks, the bell, backspace and escape pass. */
// eslint-disable-next-line no-control-regex
const BINARY = /^%PDF-|[\0-\x06\x0e-\x19]/;

/** Turns a picked file into an attachment, or throws the reason why it cannot be one. */
export async function readFile(file: File): Promise<FilePart> {
  const { name, type, size } = file;
  if (size > MAX_FILE_MEGABYTES * 1e6) throw new RangeError(fill(strings.tooLarge, MAX_FILE_MEGABYTES));
  const buffer = await file.arrayBuffer().catch((cause: unknown) => {
    throw new Error(strings.unreadable, { cause });
  });
  const bytes = new Uint8Array(buffer);
  if (!bytes.length) throw new Error(strings.emptyFile);

  const start = String.fromCharCode(...bytes.subarray(0, 12));
  const knownImage = SIGNATURES.find(([, signature]) => signature.test(start))?.[0];
  const text = knownImage ? undefined : decodeText(bytes);
  if (text !== undefined) {
    // Systems give source files odd types, such as video/mp2t for TypeScript.
    const mediaType = /^text\/|json$|xml$/.test(type) ? type : 'text/plain';
    return { type: 'file', name, mediaType, content: text.replace(/\r\n?/g, '\n') };
  }
  const isOtherImage = type.startsWith('image/') && !SIGNATURES.some(([known]) => known === type);
  if (!knownImage && !isOtherImage) throw new Error(strings.notTextOrImage);
  const mediaType = knownImage ?? type;
  return { type: 'file', name, mediaType, url: `data:${mediaType};base64,${toBase64(bytes)}` };
}

/** Nothing, if the bytes are not text. */
function decodeText(bytes: Uint8Array): string | undefined {
  let text: string;
  try {
    text = new TextDecoder(unicodeEncodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    // What Excel and older Windows programs save in the West.
    text = new TextDecoder('windows-1252').decode(bytes);
  }
  return BINARY.test(text) ? undefined : text;
}

/** Without a byte order mark, UTF-16 shows in the zero that goes with each Latin letter. */
function unicodeEncodingOf(bytes: Uint8Array): string {
  const [first, second] = bytes;
  const start = bytes.subarray(0, 64);
  const hasZerosAt = (parity: number): boolean =>
    start.length > 1 && start.every((byte, index) => (byte === 0) === (index % 2 === parity));
  if ((first === 0xff && second === 0xfe) || hasZerosAt(1)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || hasZerosAt(0)) return 'utf-16be';
  return 'utf-8';
}

function toBase64(bytes: Uint8Array): string {
  const step = 8192;
  let binary = '';
  for (let at = 0; at < bytes.length; at += step) binary += String.fromCharCode(...bytes.subarray(at, at + step));
  return btoa(binary);
}
