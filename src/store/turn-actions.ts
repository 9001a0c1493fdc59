import {
  idsOf,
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

export function turnActions(
  conversation: Conversation,
  store: Pick<ConversationStore, '$restrictions' | 'ready'>,
): TurnActions {
  /** Whether the message has to wait for the network. A backend on this machine answers all the same. */
  function isOffline({ text, to }: Pick<Post, 'text' | 'to'>): boolean {
    if (globalThis.navigator?.onLine !== false) return false;
    const { head, mode } = conversation;
    const named = to ?? conversation.addressing?.mentionedIds(text, head.agents) ?? [];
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
    conversation.addressing?.checkAddressing(conversation, post, refusesFile);
  }

  let loading: Promise<void> | undefined;
  const nextTurn = (): Promise<void> =>
    conversation.request({ type: 'next-turn' }, { jobId: conversation.head.job?.id });

  return {
    nextTurn,
    refusesFile,

    async send(text = '', { to, files } = {}) {
      if (!/\S/.test(text) && !files?.length) return nextTurn();
      // The addressee may be one that only the stored conversation has.
      const isAddressed = to || files?.length || /[@＠]/.test(text);
      if (isAddressed && !(conversation.addressing && conversation.ledger.isLoaded))
        loading ??= store.ready.then(() => conversation.loadAddressing());
      // Later messages wait too, to keep their order.
      if (loading) await loading.finally(() => (loading = undefined));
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
      conversation.stops += 1;
      void conversation.dispatch({ type: 'stop', jobId: conversation.head.job?.id });
    },

    async retry() {
      if (!conversation.ledger.isLoaded) await store.ready;
      checkAllowed(store, 'retry');
      return conversation.request({ type: 'retry', messageIds: idsOf(unfinishedReplies(conversation.state)) });
    },
  };
}
