import type { FilePart } from '../../../core/index.js';
import { documentPages, type ReadingOptions } from '../../../documents/reading/index.js';
import { bytesOf } from './bytes.js';
import { readText } from './text.js';

/** A PDF and a DOCX are attached as their text, which any model takes. */
export async function readDocumentOrText(file: File, options: ReadingOptions): Promise<FilePart> {
  const bytes = await bytesOf(file);
  const pages = await documentPages(bytes, options);
  if (!pages) return readText(file, bytes);
  const numbered = pages.map(
    (text, index) => `[Page ${index + 1}${text ? '' : ' has no text that can be read'}]\n${text}`,
  );
  const content = (pages.length > 1 ? numbered : pages).join('\n\n');
  return { type: 'file', name: file.name, mediaType: 'text/plain', content };
}
