import { backendRules, findMessage, PAGE_SIZE } from '../core/index.js';
import { checkAllowed } from './checks.js';
import type { Conversation } from './conversation.js';
import type { LaterActions } from './later-stubs.js';
import { loadEarlier } from './records.js';
import { command, pauseRun, run, summarize } from './run-actions.js';
import type { ConversationStore } from './types.js';

/** `stops` is how often Stop had been pressed when the action was asked for, which was before this code came. */
export function laterActions(
  conversation: Conversation,
  store: Pick<ConversationStore, '$restrictions'>,
  stops: number,
): LaterActions {
  const past = async (changesIt = true): Promise<typeof import('./past-actions.js')> => {
    if (changesIt) checkAllowed(store, 'past');
    return import('./past-actions.js');
  };
  const transfer = (): Promise<typeof import('./transfer/index.js')> => import('./transfer/index.js');

  return {
    run: async (caps) => (conversation.stops === stops ? run(conversation, caps) : { reason: 'stopped' }),
    async summarize(agentId) {
      checkAllowed(store, 'summary');
      return summarize(conversation, agentId, stops);
    },
    pauseRun: () => pauseRun(conversation, true),
    resumeRun: () => pauseRun(conversation, false),
    command: (name) => command(conversation, name),
    loadEarlier: (count = PAGE_SIZE) => loadEarlier(conversation.ledger, count),
    answerApproval(messageId, toolCallId, approved) {
      const turnId = findMessage(conversation.state, messageId)?.turnId;
      if (turnId)
        void conversation.dispatch({ type: 'approve', turnId, toolCallId, approved }, { rules: backendRules });
    },
    editMessage: async (id, text) => (await past()).editMessage(conversation, id, text),
    regenerate: async (id, options) => (await past()).regenerate(conversation, id, options?.agentId),
    showVersion: async (id, versionId) => (await past()).showVersion(conversation, id, versionId),
    deleteMessage: async (messageId) => (await past()).amendMessage(conversation, { type: 'delete', messageId }),
    excludeMessage: async (messageId, excluded) =>
      (await past()).amendMessage(conversation, { type: 'exclude', messageId, excluded }),
    restoreAside: async (messageId) =>
      (await past(false)).amendMessage(conversation, { type: 'restore-aside', messageId }),
    briefingOf: async (id) => (await past(false)).briefingOf(conversation, id),
    export: async (format) => (await transfer()).exportConversation(conversation, format),
    import: async (json) => (await transfer()).importConversation(conversation, store, json),
  };
}
