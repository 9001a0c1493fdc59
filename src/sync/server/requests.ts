/** The requests that need no open conversation. */
import type { ListPage, Message } from '../../core/index.js';
import { MAX_MESSAGE_SPAN, NEXT_PAGE_HEADER, type MessagePage } from '../../protocol/index.js';
import type { ServerApi } from './api.js';

export async function readMessages(api: ServerApi, conversation: string, from: number, to: number): Promise<Message[]> {
  const records = new Map<string, Message>();
  for (let start = from; start < to; start += MAX_MESSAGE_SPAN) {
    const span = { conversation, from: start, to: Math.min(to, start + MAX_MESSAGE_SPAN) };
    let skip = 0;
    for (let hasMore = true; hasMore;) {
      const page = await api.ask<MessagePage>('messages', { query: { ...span, skip } });
      for (const message of page.messages) records.set(message.id, message);
      skip += page.messages.length;
      hasMore = page.hasMore;
    }
    if (skip === 0) break;
  }
  return [...records.values()];
}

export async function listConversations(api: ServerApi, cursor?: string): Promise<ListPage> {
  const response = await api.requestInTime('conversations', { query: cursor ? { cursor } : {} });
  return { summaries: await response.json(), next: response.headers.get(NEXT_PAGE_HEADER) ?? undefined };
}

export async function removeUndoably(api: ServerApi, conversation: string): Promise<() => Promise<void>> {
  const query = { conversation };
  await api.ask('remove', { query, body: { undoable: true } });
  return async () => void (await api.ask('restore', { query, body: {} }));
}
