import { coreProblems, madeWhole, mapFiles, type FilePart, type Turn } from '../core/index.js';
import type { Conversation } from './conversation.js';

/** A picture's preview in place of the picture, if it has one. */
function asPreview({ preview, ...file }: FilePart): FilePart {
  return file.stored ? { ...file, stored: file.stored.preview ?? file.stored } : { ...file, url: preview ?? file.url };
}

export function loadFile({ authority }: Conversation, file: FilePart, { preview = false } = {}): Promise<FilePart> {
  return madeWhole(
    preview ? asPreview(file) : file,
    async (value) => authority.readFile?.(value) ?? Promise.reject(coreProblems.error('file-missing')),
  );
}

/** Reads the files that this request sends, and no others. No model gets a preview. */
export async function withWholeFiles(conversation: Conversation, turn: Turn): Promise<Turn> {
  const load = (file: FilePart): Promise<FilePart> =>
    loadFile(conversation, { ...file, stored: file.stored && { ...file.stored, preview: undefined } });
  const messages = [];
  for (const message of turn.messages) {
    const { files = [] } = message;
    messages.push(files.some(({ stored }) => stored) ? { ...message, files: await mapFiles(files, load) } : message);
  }
  return { ...turn, messages };
}
