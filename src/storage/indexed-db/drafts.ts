import type { ConversationStorage, FilePart } from '../../core/index.js';
import { parse, transact } from './database.js';
import { notesUnder, readNote, writeNote } from './notes.js';

export type DraftMethods = Required<
  Pick<ConversationStorage, 'readDraft' | 'writeDraft' | 'readDraftFiles' | 'writeDraftFiles'>
>;

type Place = [key: string, id: string, ...rest: string[]];

/** Keeps the drafts of the conversations under a storage key. */
export function draftMethods(key: string): DraftMethods {
  return {
    readDraft: async (id) => readNote(['draft', key, id]) ?? read([key, id]),
    async writeDraft(id, text) {
      // WebKit drops a transaction when its page goes, so the words are in a note until that has ended.
      const place = ['draft', key, id];
      writeNote(place, text);
      await write([key, id], text);
      if (readNote(place) === text) writeNote(place);
    },
    readDraftFiles: async (id) => parse<FilePart[]>(await read([key, id, 'files'])) ?? undefined,
    writeDraftFiles: (id, files) => write([key, id, 'files'], files.length > 0 ? JSON.stringify(files) : ''),
  };
}

export function removeDraftNotes(...prefix: string[]): void {
  for (const place of notesUnder('draft', ...prefix)) writeNote(place);
}

async function read(place: Place): Promise<string | undefined> {
  const text = await transact('readonly', (transaction) => transaction.objectStore('drafts').get(place));
  return typeof text === 'string' ? text : undefined;
}

function write(place: Place, text: string): Promise<void> {
  return transact('readwrite', async (transaction) => {
    const drafts = transaction.objectStore('drafts');
    const written = text ? drafts.put(text, place) : drafts.delete(place);
    // Otherwise the commit waits for the page to hear of the write, and a page that is closing never does.
    transaction.commit();
    await written;
  });
}
