import { findMessage, PAGE_SIZE } from '../core/index.js';
import { OnDemand } from '../loading/index.js';
import { annotate } from './annotate.js';
import { checkAllowed } from './checks.js';
import type { Conversation } from './conversation.js';
import { amendMessage, briefingOf, editMessage, regenerate, showVersion } from './past-actions.js';
import { loadEarlier } from './records.js';
import { rosterActions } from './roster-actions.js';
import { command, pauseRun, run, summarize } from './run-actions.js';
import { turnActions } from './turn-actions.js';
import type { Actions, ConversationStore } from './types.js';

const transfer = new OnDemand(() => import('./transfer/index.js'));

export function createActions(
  conversation: Conversation,
  store: Pick<ConversationStore, '$restrictions' | 'ready'>,
): Actions {
  const { order, ledger } = conversation;
  const turns = turnActions(conversation, store);
  const loaded = async <Result>(act: () => Promise<Result>): Promise<Result> =>
    order.run(act, () => (ledger.isLoaded ? undefined : store.ready));
  const past = (act: () => Promise<void>): Promise<void> => loaded(() => (checkAllowed(store, 'past'), act()));
  const loadTransfer = () => store.ready.then(() => transfer.require());

  return {
    ...turns,
    ...rosterActions(conversation, store),
    send: async (text, options) =>
      options?.to ? loaded(() => turns.send(text, options)) : order.run(() => turns.send(text, options)),
    retry: () => loaded(turns.retry),
    stop: () => void order.run(turns.stop),
    clear: () => void order.run(() => conversation.dispatch({ type: 'clear' })),
    rename: (title) => void order.run(() => conversation.dispatch({ type: 'rename', title })),
    run: (caps) => loaded(() => run(conversation, caps)),
    summarize: (agentId) => loaded(() => (checkAllowed(store, 'summary'), summarize(conversation, agentId))),
    pauseRun: () => void loaded(async () => pauseRun(conversation, true)),
    resumeRun: () => void loaded(async () => pauseRun(conversation, false)),
    command: (name) => loaded(() => command(conversation, name)),
    loadEarlier: (count = PAGE_SIZE) => loaded(() => loadEarlier(ledger, count)),
    answerApproval(messageId, toolCallId, approved) {
      const turnId = findMessage(conversation.state, messageId)?.turnId;
      if (turnId) void conversation.dispatch({ type: 'approve', turnId, toolCallId, approved });
    },
    editMessage: (id, text) => past(() => editMessage(conversation, id, text)),
    regenerate: (id, options) => past(() => regenerate(conversation, id, options?.agentId)),
    showVersion: (id, versionId) => past(() => showVersion(conversation, id, versionId)),
    deleteMessage: (messageId) => past(() => amendMessage(conversation, { type: 'delete', messageId })),
    excludeMessage: (messageId, excluded) =>
      past(() => amendMessage(conversation, { type: 'exclude', messageId, excluded })),
    restoreAside: (messageId) => loaded(() => amendMessage(conversation, { type: 'restore-aside', messageId })),
    annotate: (messageId, meta) => loaded(() => annotate(conversation, messageId, meta)),
    briefingOf: (id) => loaded(() => briefingOf(conversation, id)),
    export: async (format) =>
      order.run(
        (text: string) => text,
        async () => (await loadTransfer()).exportConversation(conversation, format),
      ),
    import: async (json) => order.run((code) => code.importConversation(conversation, store, json), loadTransfer),
  };
}
