import { docxText, isOldOfficeFile, isZip, refuseOldOfficeFile } from './docx.js';
import { isPdf, pdfPages, type ReadingOptions } from './pdf.js';

export { ENCODINGS } from './encodings.js';
export { htmlText } from './html.js';
export { decode, plainText } from './plain-text.js';
export type { ReadingOptions };

/**
 * The text of each page of a PDF, or all of a DOCX as one. Nothing for another kind of file: the content decides, and
 * never the name. Throws why one of these kinds cannot be read.
 */
export async function documentPages(bytes: Uint8Array, options: ReadingOptions = {}): Promise<string[] | undefined> {
  if (isZip(bytes)) return docxText(bytes, options).then((text) => (text === undefined ? text : [text]));
  if (isOldOfficeFile(bytes)) return refuseOldOfficeFile(bytes);
  return isPdf(bytes) ? pdfPages(bytes, options) : undefined;
}
