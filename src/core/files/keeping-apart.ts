/** What only a storage or a server does with files: it keeps large ones apart from their messages. */
import { problems } from '../problems.js';
import { sizeOfText } from '../prompts/size.js';
import type { FilePart, Head, Message, Part, StoredValue } from '../types/index.js';
import { lengthOfFiles } from './attachments.js';
import { decodeDataUrl, encodeDataUrl, isDataUrl } from './data-urls.js';
import { mapFiles, type FileMapper } from './stored-files.js';

/** A file that is no longer than this, as text or data URLs, costs less in its message than a request for it would. */
const MAX_INLINE_LENGTH = 4000;

/** Whether the part holds a file that is large enough to be kept apart. */
export function isBulky(part: Part): boolean {
  if (part.type !== 'file') return false;
  return (part.content !== undefined || isDataUrl(part.url)) && lengthOfFiles([part]) > MAX_INLINE_LENGTH;
}

export function storedValuesIn(parts: readonly Part[] = []): StoredValue[] {
  return parts.flatMap((part) =>
    (part.type === 'file' && part.stored ? [part.stored, part.stored.preview ?? []] : []).flat(),
  );
}

export function waitingFiles({ waiting }: Pick<Head, 'waiting'>): FilePart[] {
  return waiting.flatMap(({ files = [] }) => files);
}

function decoded(name: string, url: string): ReturnType<typeof decodeDataUrl> {
  try {
    return decodeDataUrl(url);
  } catch (cause) {
    throw problems.error('file-damaged', { name }, { cause });
  }
}

/** Hands a bulky file's bytes to `keep`, which resolves to their id, and gives the part that names them. */
export async function keptApart(
  file: FilePart,
  keep: (bytes: Uint8Array<ArrayBuffer>) => Promise<string>,
): Promise<FilePart> {
  const { url = '', content, preview, ...part } = file;
  if (!isBulky(file)) return file;
  const store = async ({ bytes, ...type }: { bytes: Uint8Array<ArrayBuffer> }): Promise<StoredValue> => ({
    id: await keep(bytes),
    bytes: bytes.length,
    ...type,
  });
  if (content !== undefined) {
    const text = await store({ bytes: new TextEncoder().encode(content) });
    return { ...part, stored: { ...text, textSize: sizeOfText(content) } };
  }
  const whole = await store(decoded(file.name, url));
  return { ...part, stored: preview ? { ...whole, preview: await store(decoded(file.name, preview)) } : whole };
}

/** A stored value as a data URL, or as text if it has no media type. */
export function valueFrom(bytes: Uint8Array, { mediaType }: StoredValue): string {
  return mediaType === undefined
    ? new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes)
    : encodeDataUrl(mediaType, bytes);
}

/** `mapFiles` for all files of a conversation: those of its messages, and those that wait. */
export async function mapAllFiles<Records extends { head: Pick<Head, 'waiting'>; messages: readonly Message[] }>(
  records: Records,
  map: FileMapper,
): Promise<Records> {
  const [waiting, messages] = [[...records.head.waiting], [...records.messages]];
  for (const [index, post] of waiting.entries()) {
    if (post.files) waiting[index] = { ...post, files: await mapFiles(post.files, map) };
  }
  for (const [index, message] of messages.entries()) {
    if (message.parts) messages[index] = { ...message, parts: await mapFiles(message.parts, map) };
  }
  return { ...records, head: { ...records.head, waiting }, messages };
}
