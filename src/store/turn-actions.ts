import { findAgent, idsOf, mentionedIds, nextSpeakers, unfinishedReplies, type Post } from '../core/index.js';
import { audienceOf, makeChange, whenLoaded } from './acting.js';
import type { Conversation } from './conversation.js';
import { createId } from './ids.js';
import type { Actions, SendOptions } from './types/index.js';

type TurnActions = Pick<
  Actions,
  'send' | 'sendDraft' | 'nextTurn' | 'stop' | 'retry' | 'sendWaiting' | 'cancelWaiting' | 'refusesFile'
>;

export function turnActions(conversation: Conversation, ready: Promise<void>): TurnActions {
  const { order, composer } = conversation;

  /** Whether the message has to wait for the network. A backend on this machine answers all the same. */
  function isOffline({ text, to }: Pick<Post, 'text' | 'to'>): boolean {
    if (globalThis.navigator?.onLine !== false) return false;
    const { head, mode } = conversation;
    const named = to ?? mentionedIds(text, head.agents);
    const agents = (named.length > 0 ? named : nextSpeakers(head, mode)).flatMap((id) => findAgent(head, id) ?? []);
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

  /** An addressee may be one that only the stored conversation has. */
  async function ask(to: readonly string[] | undefined, act: () => Promise<void>): Promise<void> {
    return to ? whenLoaded(conversation, ready, act) : order.run(act);
  }

  const nextTurn: Actions['nextTurn'] = (options) => {
    const to = audienceOf(conversation, options);
    return ask(to, () => conversation.request({ type: 'next-turn', to }, { jobId: conversation.head.job?.id }));
  };

  function send(text: string, options: SendOptions, id?: string): Promise<void> {
    const { files } = options;
    if (!/\S/.test(text) && !files?.length) return nextTurn(options);
    const to = audienceOf(conversation, options);
    const post = { text: `${text}`, to, files, wholeRound: conversation.settings.replies === 'round' };
    return ask(to, () => conversation.request({ type: 'send', post, offline: isOffline(post) }, { id }));
  }

  return {
    nextTurn,
    refusesFile: (file) => conversation.surroundings.refusesFile(file),

    send: async (text = '', options = {}) => send(text, options),

    async sendDraft() {
      const id = createId();
      const { text, to = null, files } = composer.take(id);
      try {
        await send(text, { to, files }, id);
      } catch (error) {
        composer.takeBack(id);
        throw error;
      }
    },

    sendWaiting: async (waitingId) =>
      order.run(async () => {
        const message = conversation.head.waiting.find(({ id }) => id === waitingId);
        if (!message) return;
        await conversation.request(
          { type: 'send-waiting', waitingId, offline: isOffline(message) },
          { jobId: waitingId },
        );
      }),

    cancelWaiting: (waitingId) => makeChange(conversation, { type: 'cancel-waiting', waitingId }),

    stop() {
      const stopJob = (): unknown => conversation.dispatch({ type: 'stop', jobId: conversation.head.job?.id });
      // What is running stops now, and what earlier actions have yet to start stops after them.
      if (order.isWaiting) stopJob();
      void order.run(stopJob);
    },

    retry(options) {
      const to = audienceOf(conversation, options);
      return whenLoaded(conversation, ready, () =>
        conversation.request({ type: 'retry', messageIds: idsOf(unfinishedReplies(conversation.state)), to }),
      );
    },
  };
}
