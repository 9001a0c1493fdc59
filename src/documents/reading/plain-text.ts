import { detectEncoding } from './encodings.js';

/* eslint-disable no-control-regex */
/** What other encodings leave when they are read as UTF-8. ISO-2022 is ASCII with escapes. */
const NOT_UTF_8 = /[\0\ufffd]|\x1b\$/;
/** Control characters that no text has. Tabs, line and page breaks, the bell, backspace and escape pass. */
const BINARY = /[\0-\x06\x0e-\x19]/;
/* eslint-enable no-control-regex */

export function decode(bytes: Uint8Array, encoding: string): string {
  return new TextDecoder(encoding).decode(bytes).replace(/\r\n?/g, '\n');
}

/** The text in its likeliest encoding, or nothing if the bytes are not text. */
export async function plainText(bytes: Uint8Array): Promise<{ text: string; encoding: string } | undefined> {
  const asUtf8 = decode(bytes, 'UTF-8');
  const encoding = NOT_UTF_8.test(asUtf8) ? await detectEncoding(bytes) : 'UTF-8';
  if (!encoding) return undefined;
  const text = encoding === 'UTF-8' ? asUtf8 : decode(bytes, encoding);
  return BINARY.test(text) ? undefined : { text, encoding };
}
