import { checkCaps, type AgentInput, type AgentProfile, type Edit, type Head, type Message } from '../../core/index.js';
import {
  amendMessage,
  checkAllowed,
  editMessage,
  pauseRun,
  regenerate,
  requireAgent,
  rosterActions,
  showVersion,
  turnActions,
  type Conversation,
  type ConversationStore,
} from '../../store/index.js';
import { importConversation, writeFile } from '../../store/transfer/index.js';
import type { ClientChange } from '../../protocol/index.js';

/**
 * Makes a client's change through the store's own action, so that the same checks hold as in a page. Where an action
 * would work the change out from the state, the client's is kept, since it says what the person was looking at.
 */
export function perform(conversation: Conversation, store: ConversationStore, change: ClientChange): unknown {
  const roster = rosterActions(conversation, store);
  const turns = turnActions(conversation, store);
  const { id, ...edit } = change;
  const dispatch = (): unknown => conversation.dispatch(edit as Edit);

  switch (change.type) {
    case 'send':
      return turns.send(change.post.text, change.post);
    case 'send-waiting':
      return turns.sendWaiting(change.waitingId);
    case 'next-turn':
      if (change.summarizerId === undefined) return dispatch();
      requireAgent(conversation.head, change.summarizerId);
      checkAllowed(store, 'summary');
      return dispatch();
    case 'retry':
      checkAllowed(store, 'retry');
      return dispatch();
    case 'skip':
    case 'enable':
      checkAllowed(store, 'turn-order');
      return dispatch();
    case 'approve':
      return conversation.dispatch(edit as Edit);
    case 'cancel-waiting':
    case 'stop':
    case 'rename':
    case 'clear':
      return dispatch();

    case 'add-agent': {
      const fields = Object.entries(change.agent).filter(([, value]) => value !== null);
      return roster.addAgent(Object.fromEntries(fields) as AgentInput);
    }
    case 'update-agent':
      return roster.updateAgent(change.agentId, change.profile as Partial<AgentProfile>);
    case 'remove-agent':
      return roster.removeAgent(change.agentId);
    case 'mute':
      return roster.muteAgent(change.agentId, change.muted);
    case 'move':
      return roster.moveAgent(change.agentId, change.index);
    case 'set-mode':
      return roster.setChatMode(change.mode);
    case 'intent':
      return roster.processAgentIntent(change.intent);

    case 'start-run':
      checkCaps(change.caps);
      return conversation.dispatch(edit as Edit);
    case 'pause-run':
      return pauseRun(conversation, change.paused);

    case 'edit':
      return editMessage(conversation, change.messageId, change.text);
    case 'regenerate':
      return regenerate(conversation, change.messageId, change.agentId);
    case 'show-version':
      return showVersion(conversation, change.messageId, change.versionId);
    case 'delete':
    case 'exclude':
      checkAllowed(store, 'past');
      return amendMessage(conversation, change);
    case 'restore-aside':
      return amendMessage(conversation, change);
    case 'replace':
      return importConversation(
        conversation,
        store,
        writeFile(change.head as unknown as Head, change.messages as unknown as Message[]),
      );
  }
}
