/** Large files are kept apart from their messages, which then only name them. */
import { lengthOfFiles } from './attachments.js';
import { problems } from './problems.js';
import { sizeOfText } from './prompt-size.js';
import type { FilePart, Head, Message, Part, StoredValue } from './types/index.js';

/** A file that is no longer than this, as text or data URLs, costs less in its message than a request for it would. */
const MAX_INLINE_LENGTH = 4000;

const ARGUMENTS_AT_ONCE = 8192;

export type FileMapper = (file: FilePart) => FilePart | Promise<FilePart>;

export function isDataUrl(url = ''): boolean {
  return /^data:/i.test(url);
}

/** `fetch` would do this, but a content security policy may forbid it. Throws if the URL is damaged. */
export function decodeDataUrl(url: string): { mediaType: string; bytes: Uint8Array<ArrayBuffer> } {
  const [start = '', mediaType = '', base64] = /^data:([^,]{0,200}?)(;base64)?,/i.exec(url) ?? [];
  if (!start) throw new TypeError('That is no data URL.');
  const data = decodeURIComponent(url.slice(start.length));
  if (!base64) return { mediaType, bytes: new TextEncoder().encode(data) };
  const binary = atob(data);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return { mediaType, bytes };
}

export function encodeDataUrl(mediaType: string, bytes: Uint8Array): string {
  let binary = '';
  for (let start = 0; start < bytes.length; start += ARGUMENTS_AT_ONCE)
    binary += Reflect.apply(String.fromCharCode, null, bytes.subarray(start, start + ARGUMENTS_AT_ONCE));
  return `data:${mediaType};base64,${btoa(binary)}`;
}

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

/** The file as it was before it was kept apart. `read` gives a value as a data URL, or as text if it has no media type. */
export async function madeWhole(file: FilePart, read: (value: StoredValue) => Promise<string>): Promise<FilePart> {
  const { stored, ...part } = file;
  if (!stored) return part;
  if (stored.textSize) return { ...part, content: await read(stored) };
  return { ...part, url: await read(stored), ...(stored.preview && { preview: await read(stored.preview) }) };
}

/** One file at a time, since each may be large. */
export async function mapFiles<Kind extends Part>(parts: readonly Kind[], map: FileMapper): Promise<Kind[]> {
  const mapped: Kind[] = [];
  for (const part of parts) mapped.push(part.type === 'file' ? ((await map(part)) as Kind) : part);
  return mapped;
}

/** The same for all files of a conversation: those of its messages, and those that wait. */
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
