import type { ConversationStorage, ConversationSummary, Message } from '../../core/index.js';

const READ_AT_ONCE = 500;

/** Letter case, accents and the kind of space do not count. */
export function fold(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .trim();
}

/** Whether a message of the conversation has the folded `query`. It reads a piece at a time, so that it can be left. */
export async function mentions(
  storage: ConversationStorage,
  { id, length }: ConversationSummary,
  query: string,
  signal: AbortSignal,
): Promise<boolean> {
  for (let from = 0; from < length && !signal.aborted; from += READ_AT_ONCE) {
    // These have not been through the store's checks.
    const records: readonly (Partial<Message> | null)[] = await storage.readMessages(id, from, from + READ_AT_ONCE);
    if (records.some((record) => typeof record?.text === 'string' && fold(record.text).includes(query))) return true;
  }
  return false;
}
