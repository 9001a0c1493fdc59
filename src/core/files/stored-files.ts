/** Reading the files that are kept apart from their messages, which then only name them. */
import type { FilePart, Part, StoredValue } from '../types/index.js';

export type FileMapper = (file: FilePart) => FilePart | Promise<FilePart>;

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
