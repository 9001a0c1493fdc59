import { documentPages, htmlText, plainText } from '../../../documents/reading/index.js';
import { mistypedStartOf } from '../../../http/index.js';

const MAX_MEGABYTES = 20;
const TIMEOUT_MS = 30_000;

/** The document did not arrive, which another try may mend. Its message never holds the address. */
export class NotFetchedError extends Error {}

/** The text of a PDF, a DOCX, a web page or a text file. Only a web page has a title. */
export async function fetchDocument(url: string): Promise<{ pages: string[]; title?: string }> {
  const { bytes, type } = await download(url);
  const pages = await documentPages(bytes);
  if (pages) return { pages };
  const { text } = (await plainText(bytes)) ?? {};
  if (text === undefined) throw new Error('It is not a PDF, a DOCX, a web page or text.');
  if (!/html/i.test(type) && !/^\s*<(?:!doctype html|html)/i.test(text)) return { pages: [text] };
  // Many sites answer any unknown address with their home page.
  if (/^[^?#]*\.(?:pdf|docx|md|txt)(?:[?#]|$)/i.test(url)) throw new Error('A web page came in its place.');
  const page = await htmlText(text);
  return { pages: [page.text], title: page.title };
}

async function download(url: string): Promise<{ bytes: Uint8Array; type: string }> {
  const start = mistypedStartOf(url);
  if (start) throw new Error(`Its address starts with "${start}". It must start with https:// or http://.`);
  if (!URL.canParse(url, globalThis.location?.href))
    throw new Error('Its address must start with https:// or http://.');
  const tooLarge = new Error(`It is over the limit of ${MAX_MEGABYTES} MB.`);
  let size = 0;
  const limiter = new TransformStream<Uint8Array, Uint8Array>({
    transform: (chunk, next) =>
      (size += chunk.length) > MAX_MEGABYTES * 1e6 ? next.error(tooLarge) : next.enqueue(chunk),
  });
  let status = '';
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    const buffer = await new Response(response.body?.pipeThrough(limiter)).arrayBuffer();
    if (response.ok) return { bytes: new Uint8Array(buffer), type: response.headers.get('content-type') ?? '' };
    status = ` (${response.status})`;
  } catch {
    if (size > MAX_MEGABYTES * 1e6) throw tooLarge;
  }
  throw new NotFetchedError(`It could not be fetched${status}.`);
}
