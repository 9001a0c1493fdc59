import {
  EVERY_DEPTH,
  madeWhole,
  mapFiles,
  type ConversationStorage,
  type FilePart,
  type Head,
  type StoredValue,
} from '../../core/index.js';
import { fill } from '../../language/index.js';
import { createId } from '../../store/index.js';
import { strings } from './strings.js';

/**
 * Removes a conversation at once, so that closing the tab cannot leave it behind. Resolves to a function that writes it
 * back from memory and gives its id, which is a new one if the old one has been used since.
 */
export async function removeUndoably(storage: ConversationStorage, id: string): Promise<() => Promise<string>> {
  const undo = await storage.removeUndoably?.(id);
  if (undo) return () => undo().then(() => id);
  if (!storage.remove) throw new Error(fill(strings.cannot, 'remove'));
  const stored = await storage.readHead(id);
  const records = await storage.readMessages(id, 0, EVERY_DEPTH);
  const messages = records.filter((record) => typeof record?.id === 'string' && Number.isInteger(record.depth));
  // The files go with the conversation. One that is missing already stays so.
  const read = async (value: StoredValue): Promise<string> => (await storage.readFile?.(id, value)) ?? '';
  const whole = (file: FilePart): Promise<FilePart> => madeWhole(file, read).catch(() => file);
  for (const [index, message] of messages.entries())
    if (Array.isArray(message.parts) && message.parts.every(Boolean))
      messages[index] = { ...message, parts: await mapFiles(message.parts, whole) };
  const draft = await storage.readDraft?.(id);
  const files = await storage.readDraftFiles?.(id);
  await storage.remove(id);

  const head = { ...stored, revision: 1, writes: [], job: undefined } as Head;
  async function restore(as: string): Promise<string> {
    const result =
      stored === undefined ? 'stored' : await storage.write(as, { head, messages, cleared: false, changes: [] });
    if (result === 'conflict' && as === id) return restore(createId());
    if (result !== 'stored') throw new Error(result === 'conflict' ? result : result.refused);
    if (draft) await storage.writeDraft?.(as, draft);
    if (files) await storage.writeDraftFiles?.(as, files);
    // The stores that have it open read it again.
    const connection = await storage.connect?.(as, createId(), () => undefined);
    connection?.post({ type: 'written' });
    connection?.close();
    return as;
  }
  return () => restore(id);
}
