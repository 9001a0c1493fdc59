import { MAX_FILE_MEGABYTES } from '../limits.js';
import { problems } from './problems.js';

/** The file's bytes, or its first `count`. Throws the reason why it can be no attachment. */
export async function bytesOf(file: File, count?: number): Promise<Uint8Array> {
  if (file.size > MAX_FILE_MEGABYTES * 1e6)
    throw problems.error('attachment-too-large', { megabytes: MAX_FILE_MEGABYTES });
  const buffer = await (file.size > (count ?? Infinity) ? file.slice(0, count) : file)
    .arrayBuffer()
    .catch((cause: unknown) => {
      throw problems.error('attachment-unreadable', undefined, { cause });
    });
  if (!buffer.byteLength) throw problems.error('attachment-empty');
  return new Uint8Array(buffer);
}
