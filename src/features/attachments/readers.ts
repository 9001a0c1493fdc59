import type { FilePart } from '../../core/index.js';
import { OnDemand } from '../../loading/index.js';
import {
  $extensions,
  reportFault,
  type AttachmentReader,
  type Extension,
  type ReadOptions,
} from '../../setup/index.js';
import { problems } from './problems.js';

export const reading = new OnDemand(() => import('./reading/index.js'));

/** Takes what no later extension does, and refuses what is not an image, a document or text. */
export const imagesAndText: AttachmentReader = {
  accepts: () => true,
  async read(file, options) {
    for (const reader of (await reading.require()).fileReaders)
      if (await reader.accepts(file)) return reader.read(file, options);
    throw problems.error('attachment-no-reader');
  },
};

async function accepts(extension: Extension, reader: AttachmentReader, file: File): Promise<boolean> {
  try {
    return await reader.accepts(file);
  } catch (error) {
    reportFault(extension, error);
    return false;
  }
}

/** Reads a file with the first reader that accepts it, from the latest extension back. */
export async function readAttachment(file: File, options: ReadOptions): Promise<FilePart> {
  for (const extension of $extensions.get().toReversed()) {
    for (const reader of extension.fileReaders ?? []) {
      if (!(await accepts(extension, reader, file))) continue;
      const result = await reader.read(file, options);
      if (typeof result === 'string')
        return { type: 'file', name: file.name, mediaType: 'text/plain', content: result };
      if (result?.type === 'file') return result;
      reportFault(extension, new TypeError('A file reader has to give a text or a file part.'));
    }
  }
  throw problems.error('attachment-no-reader');
}
