import type { MessagePage } from '../../protocol/index.js';
import type { Person } from '../access/index.js';
import type { Services } from './services.js';
import { shownMessage } from './shown-messages.js';

export interface Span {
  from: number;
  to: number;
  /** How many of its messages earlier pages have brought. */
  skip: number;
}

/**
 * As many messages as fit the body limit, and at least one. It goes by their size as this person sees them, so that
 * where a page ends says nothing of another's whisper.
 */
export async function readMessagePage(
  { config, storage }: Services,
  key: string,
  person: Person,
  span: Span,
): Promise<MessagePage> {
  const { limits, shareInstructions } = config;
  const messages = [];
  for (let bytes = 0; ;) {
    const read = await storage.readSomeMessages(key, { ...span, skip: span.skip + messages.length }, limits.bodyBytes);
    for (const record of read.messages) {
      const message = shownMessage(record, { id: person.id, shareInstructions });
      bytes += Buffer.byteLength(JSON.stringify(message));
      if (bytes > limits.bodyBytes && messages.length > 0) return { messages, hasMore: true };
      messages.push(message);
    }
    if (!read.hasMore) return { messages, hasMore: false };
  }
}
