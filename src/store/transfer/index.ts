import type { Conversation } from '../conversation.js';

export async function exportConversation(_conversation: Conversation, _format: string): Promise<string> {
  throw new Error('Export is not built yet.');
}

export async function importConversation(_conversation: Conversation, _json: string): Promise<void> {
  throw new Error('Import is not built yet.');
}
