import type { AgentInput, AgentProfile, Edit, Head, Message } from '../../core/index.js';
import { announcePause, readVersion, rosterActions, type Conversation } from '../../store/index.js';
import { importConversation, writeFile } from '../../store/transfer/index.js';
import type { ClientChange } from '../../protocol/index.js';

/** Completes a client's change with what only the server knows, and makes it. */
export async function perform(conversation: Conversation, change: ClientChange): Promise<unknown> {
  const { id, ...edit } = change;
  const wholeRound = conversation.settings.replies === 'round';
  switch (change.type) {
    case 'send':
      return conversation.request({ type: 'send', post: { ...change.post, wholeRound } });
    case 'edit':
      return conversation.request({ ...change, wholeRound });
    case 'add-agent': {
      const fields = Object.entries(change.agent).filter(([, value]) => value !== null);
      return rosterActions(conversation).addAgent(Object.fromEntries(fields) as AgentInput);
    }
    case 'update-agent':
      return rosterActions(conversation).updateAgent(change.agentId, change.profile as Partial<AgentProfile>);
    case 'pause-run':
      if (conversation.head.run?.status === (change.paused ? 'running' : 'paused'))
        announcePause(conversation, change.paused);
      return conversation.request(edit as Edit);
    case 'show-version': {
      const { type, messageId, versionId } = change;
      return conversation.request({ type, messageId, branch: await readVersion(conversation, messageId, versionId) });
    }
    case 'replace':
      return importConversation(
        conversation,
        writeFile(change.head as unknown as Head, change.messages as unknown as Message[]),
      );
    default:
      return conversation.request(edit as Edit);
  }
}
