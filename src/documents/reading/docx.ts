import { unzipSync, zipSync } from 'fflate';
import { ProblemError } from '../../core/index.js';
import { OnDemand } from '../../loading/index.js';
import { htmlParser, htmlText } from './html.js';
import { MAX_DOCX_XML, MAX_TEXT_LENGTH } from './limits.js';
import type { ReadingOptions } from './pdf.js';
import { problems } from './problems.js';

const library = new OnDemand(() => import('mammoth'));

const startsWith = (bytes: Uint8Array, start: number[]): boolean => start.every((byte, at) => bytes[at] === byte);

export const isZip = (bytes: Uint8Array): boolean => startsWith(bytes, [0x50, 0x4b, 3, 4]);

/** Word wraps a DOCX that has a password in the container of its old format. */
export const isOldOfficeFile = (bytes: Uint8Array): boolean => startsWith(bytes, [0xd0, 0xcf, 0x11, 0xe0]);

export function refuseOldOfficeFile(bytes: Uint8Array): undefined {
  const streamNames = new TextDecoder('utf-16le').decode(bytes);
  if (streamNames.includes('EncryptedPackage')) throw problems.error('document-locked');
  if (streamNames.includes('WordDocument')) throw problems.error('document-old-word');
}

/** Nothing for an archive of another kind. */
export async function docxText(bytes: Uint8Array, { signal, onProgress }: ReadingOptions): Promise<string | undefined> {
  // An archive has the names of its files in plain text, also one that is cut short.
  if (!/word\/document\d*\.xml/.test(new TextDecoder().decode(bytes))) return undefined;
  onProgress?.(0);
  const [{ default: mammoth }] = await Promise.all([library.require(), htmlParser.require()]);
  signal?.throwIfAborted();
  let html: string;
  try {
    const xml = withOnlyXml(bytes);
    // It takes the one in Node and the other in a browser. Its own plain text lacks notes, line breaks and cells.
    const input = { buffer: xml, arrayBuffer: xml } as unknown as { arrayBuffer: ArrayBuffer };
    const convertImage = mammoth.images.imgElement(async () => ({ src: '' }));
    html = (await mammoth.convertToHtml(input, { convertImage })).value;
  } catch (cause) {
    throw cause instanceof ProblemError ? cause : problems.error('document-damaged', undefined, { cause });
  }
  const { text } = await htmlText(html);
  if (text.length > MAX_TEXT_LENGTH) throw problems.error('document-too-long');
  if (!text) throw problems.error('document-without-text');
  return text;
}

/** mammoth would unpack a file of any size. Here none grows past the size that it declares. */
function withOnlyXml(bytes: Uint8Array): Uint8Array {
  let size = 0;
  const files = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!/\.(?:xml|rels)$/i.test(name)) return false;
      size += originalSize;
      if (size > MAX_DOCX_XML) throw problems.error('document-too-long');
      return true;
    },
  });
  return zipSync(files, { level: 0 });
}
