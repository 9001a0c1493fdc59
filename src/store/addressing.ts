/** What only a message with a mention, a whisper or an attachment needs. */
import { lengthOfFiles, MAX_FILES, MAX_FILES_LENGTH, type Post } from '../core/index.js';
import { checkLimit, requireAgent } from './checks.js';
import type { Conversation } from './conversation.js';
import type { ConversationStore } from './types.js';

export { mentionedIds } from '../core/mentions.js';

export function checkAddressing(
  conversation: Conversation,
  { to, files = [] }: Pick<Post, 'to' | 'files'>,
  refusesFile: ConversationStore['refusesFile'],
): void {
  checkLimit('files', files.length, MAX_FILES);
  checkLimit('bytes of attachments', lengthOfFiles(files), MAX_FILES_LENGTH);
  for (const file of files) {
    const reason = refusesFile(file);
    if (reason) throw new Error(`"${file.name}" cannot be sent. ${reason}`);
  }
  if (to?.length === 0) throw new RangeError('A whisper needs at least one agent to go to.');
  for (const agent of to?.map((id) => requireAgent(conversation.head, id)) ?? []) {
    if (!conversation.adapterFor(agent)?.directsTurns) continue;
    throw new Error(
      `A whisper to ${agent.name} cannot be kept private: that backend has one thread for all its agents.`,
    );
  }
}
