import { copyAsJson, isObject, type Meta } from '../core/index.js';
import type { Conversation } from './conversation.js';
import { requireMessage } from './reach.js';

export async function annotate(conversation: Conversation, messageId: string, given: Meta): Promise<void> {
  if (!isObject(given)) {
    throw new TypeError('annotate needs an object, such as { rating: "up" }.');
  }
  const meta = copyAsJson(given);
  const message = await requireMessage(conversation, messageId);
  if (message.deleted) throw new RangeError(`The message "${messageId}" has been deleted.`);
  return conversation.request({ type: 'annotate', messageId, meta });
}
