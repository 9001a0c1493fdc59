import type { PDFDocumentProxy } from 'unpdf/pdfjs';
import { ProblemError } from '../../core/index.js';
import { OnDemand } from '../../loading/index.js';
import { createPause } from '../pauses.js';
import { MAX_PAGES, MAX_TEXT_LENGTH } from './limits.js';
import { problems } from './problems.js';
import { textInReadingOrder } from './reading-order.js';

const library = new OnDemand(() => import('unpdf/pdfjs'));

export interface ReadingOptions {
  signal?: AbortSignal;
  /** Called at the start of what may take a while, and with the pages as they are read. */
  onProgress?(done: number, total?: number): void;
}

/** Browsers print many Chinese characters as the radicals that look like them, and Arabic letters as their shapes. */
const LOOKALIKE = /[\u2f00-\u2fdf\ufb50-\ufdff\ufe70-\ufefc]/g;

/** Downloads and mail programs put bytes before the header. A text that only speaks of one has no object after it. */
export function isPdf(bytes: Uint8Array): boolean {
  const start = String.fromCharCode(...bytes.subarray(0, 2048));
  return start.startsWith('%PDF-') || /%PDF-\d\.\d\s+(?:%.*\s+)*\d+ \d+ obj/.test(start);
}

export async function pdfPages(bytes: Uint8Array, options: ReadingOptions): Promise<string[]> {
  options.onProgress?.(0);
  const { getDocument, VerbosityLevel } = await library.require();
  // It takes the buffer for its own.
  const data = Uint8Array.from(bytes);
  const task = getDocument({ data, isEvalSupported: false, disableFontFace: true, verbosity: VerbosityLevel.ERRORS });
  try {
    return await readPages(await task.promise, options);
  } catch (cause) {
    if (cause instanceof ProblemError || options.signal?.aborted) throw cause;
    const isLocked = (cause as Error).name === 'PasswordException';
    throw problems.error(isLocked ? 'document-locked' : 'document-damaged', undefined, { cause });
  } finally {
    await task.destroy();
  }
}

async function readPages(pdf: PDFDocumentProxy, { signal, onProgress }: ReadingOptions): Promise<string[]> {
  if (pdf.numPages > MAX_PAGES) throw problems.error('document-too-many-pages', { count: MAX_PAGES });
  const pause = createPause();
  const pages: string[] = [];
  for (let length = 0; pages.length < pdf.numPages;) {
    await pause();
    signal?.throwIfAborted();
    const text = await readPage(pdf, pages.length + 1);
    length += text.length;
    if (length > MAX_TEXT_LENGTH) throw problems.error('document-too-long');
    pages.push(text);
    onProgress?.(pages.length, pdf.numPages);
  }
  if (!pages.some((text) => /[\p{L}\p{N}]/u.test(text))) throw problems.error('document-without-text');
  return pages;
}

async function readPage(pdf: PDFDocumentProxy, number: number): Promise<string> {
  const page = await pdf.getPage(number);
  const [{ items }, annotations] = await Promise.all([page.getTextContent(), page.getAnnotations()]);
  page.cleanup();
  const printed = textInReadingOrder(items.filter((item) => 'str' in item))
    .replace(LOOKALIKE, (letter) => letter.normalize('NFKC'))
    // What a font has no glyph for comes as a zero.
    .replaceAll('\0', '');
  // What is filled into a form is no part of its page.
  const filledIn = annotations.flatMap(({ fieldName, fieldValue }) =>
    fieldValue?.length ? `${fieldName}: ${fieldValue}` : [],
  );
  return [printed, ...new Set(filledIn)].join('\n').trim();
}
