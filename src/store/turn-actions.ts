import {
  idsOf,
  lengthOfFiles,
  MAX_FILES,
  MAX_FILES_LENGTH,
  mentionedIds,
  MAX_MESSAGE_LENGTH,
  MAX_WAITING,
  nextSpeakers,
  unfinishedReplies,
  type FilePart,
  type Post,
} from '../core/index.js';
import { checkAllowed, checkLimit, requireAgent } from './checks.js';
import type { Conversation } from './conversation.js';
import type { ConversationStore } from './types.js';

type TurnActions = Pick<
  ConversationStore,
  'send' | 'nextTurn' | 'stop' | 'retry' | 'sendWaiting' | 'cancelWaiting' | 'refusesFile'
>;

function checkAddressing(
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

export function turnActions(conversation: Conversation, store: Pick<ConversationStore, '$restrictions'>): TurnActions {
  /** Whether the message has to wait for the network. A backend on this machine answers all the same. */
  function isOffline({ text, to }: Pick<Post, 'text' | 'to'>): boolean {
    if (globalThis.navigator?.onLine !== false) return false;
    const { head, mode } = conversation;
    const named = to ?? mentionedIds(text, head.agents);
    const agents = (named.length > 0 ? named : nextSpeakers(head, mode)).map((id) => requireAgent(head, id));
    const mustWait = agents.some((agent) => conversation.adapterFor(agent)?.needsNetwork?.(agent));
    if (mustWait) globalThis.addEventListener('online', sendOnReconnect, { signal: conversation.lifetime.signal });
    return mustWait;
  }

  function sendOnReconnect(): void {
    globalThis.removeEventListener('online', sendOnReconnect);
    for (const { id, waitsFor, owner } of conversation.head.waiting) {
      if (waitsFor !== 'network' || owner !== conversation.owner) continue;
      void conversation.dispatch({ type: 'send-waiting', waitingId: id });
    }
  }

  function refusesFile(file: FilePart): string | undefined {
    const reasons = conversation.head.agents.map((agent) => conversation.adapterFor(agent)?.refusesFile?.(file));
    return reasons.find(Boolean);
  }

  function checkPost(post: Omit<Post, 'id' | 'name'>): void {
    checkAllowed(store, 'messages');
    checkLimit('characters in a message', post.text.length, MAX_MESSAGE_LENGTH);
    checkAddressing(conversation, post, refusesFile);
  }

  const nextTurn = (): Promise<void> =>
    conversation.request({ type: 'next-turn' }, { jobId: conversation.head.job?.id });

  return {
    nextTurn,
    refusesFile,

    async send(text = '', { to, files } = {}) {
      if (!/\S/.test(text) && !files?.length) return nextTurn();
      const { userName, replies } = conversation.settings;
      const post = {
        text: `${text}`,
        to: to && [...to],
        files,
        name: userName || 'User',
        wholeRound: replies === 'round',
      };
      checkPost(post);
      checkLimit('waiting messages', conversation.head.waiting.length + 1, MAX_WAITING);
      return conversation.request({ type: 'send', post, offline: isOffline(post) });
    },

    async sendWaiting(waitingId) {
      const message = conversation.head.waiting.find(({ id }) => id === waitingId);
      if (!message) return;
      checkPost(message);
      return conversation.request(
        { type: 'send-waiting', waitingId, offline: isOffline(message) },
        { jobId: waitingId },
      );
    },

    cancelWaiting: (waitingId) => void conversation.dispatch({ type: 'cancel-waiting', waitingId }),

    stop() {
      void conversation.dispatch({ type: 'stop', jobId: conversation.head.job?.id });
    },

    async retry() {
      checkAllowed(store, 'retry');
      return conversation.request({ type: 'retry', messageIds: idsOf(unfinishedReplies(conversation.state)) });
    },
  };
}
