import type { Meta } from '../core/index.js';
import type { Conversation } from './conversation.js';
import { requireMessage } from './reach.js';

export async function annotate(conversation: Conversation, messageId: string, given: Meta): Promise<void> {
  if (!given || typeof given !== 'object' || Array.isArray(given)) {
    throw new TypeError('annotate needs an object, such as { rating: "up" }.');
  }
  // Its own copy, and only what a storage would keep.
  const meta = JSON.parse(JSON.stringify(given)) as Meta;
  const message = await requireMessage(conversation, messageId);
  if (message.deleted) throw new RangeError(`The message "${messageId}" has been deleted.`);
  return conversation.request({ type: 'annotate', messageId, meta });
}
