import {
  applyDelta,
  deltaBetween,
  findMessage,
  partsOf,
  type Message,
  type Part,
  type Signal,
} from '../../core/index.js';
import type { Conversation, OwnTurns } from '../../store/index.js';
import { showReply } from '../arrivals.js';
import { watchReplyLag } from '../reply-lag.js';
import { throttle } from './throttle.js';

const SHARE_MS = 40;

export interface ReplySharing {
  receive(signal: Signal): void;
  close(): void;
}

/** Saves this store's replies while they grow and passes them to the other stores, and follows theirs. */
export function shareReplies(
  conversation: Conversation,
  turns: OwnTurns,
  saveMs: number,
  post: (signal: Signal) => void,
): ReplySharing {
  const { live } = conversation;
  const unsaved = new Set<string>();
  const unshared = new Set<string>();
  /** By atom, so that an entry goes when its reply ends. */
  let shared = new WeakMap<object, readonly Part[]>();
  /** Replies that arrive through signals, which are fresher than anything stored. */
  const followed = new WeakSet<object>();
  const seenRecords = new WeakSet<Message>();
  /** Until another store asks for them, tokens are not passed on. */
  let hasAudience = false;

  const noteLag = watchReplyLag(conversation, saveMs);
  const saving = throttle(() => {
    for (const run of turns.running.values()) {
      const { report } = run;
      if (report.replies.some(({ id }) => unsaved.has(id))) void conversation.dispatch({ type: 'progress', ...report });
    }
    unsaved.clear();
  }, saveMs);

  const sharing = throttle(() => {
    for (const messageId of unshared) {
      const $parts = live.atomOf(messageId);
      post({ type: 'reply', messageId, ...deltaBetween(shared.get($parts) ?? [], $parts.get()) });
      shared.set($parts, $parts.get());
    }
    unshared.clear();
  }, SHARE_MS);

  const asking = throttle(() => post({ type: 'resend' }), SHARE_MS * 5);

  live.watchers.add((messageId) => {
    unsaved.add(messageId);
    noteLag();
    saving.request();
    if (!hasAudience) return;
    unshared.add(messageId);
    sharing.request();
  });

  conversation.watchers.add(() => {
    const { job } = conversation.head;
    if (turns.running.size === 0) hasAudience = false;
    if (!job || job.owner === conversation.owner) return;
    for (const messageId of job.turns.flatMap((turn) => turn.messageIds)) {
      const message = findMessage(conversation.state, messageId);
      if (!message || seenRecords.has(message) || followed.has(live.atomOf(messageId))) continue;
      seenRecords.add(message);
      showReply(conversation, message, partsOf(message));
      asking.request();
    }
  });

  return {
    receive(signal) {
      if (signal.type === 'resend' && turns.running.size > 0) {
        hasAudience = true;
        shared = new WeakMap();
        for (const run of turns.running.values()) for (const { id } of run.report.replies) unshared.add(id);
        sharing.request();
      }
      if (signal.type !== 'reply') return;
      const message = findMessage(conversation.state, signal.messageId);
      if (message?.status !== 'streaming' || turns.running.has(message.turnId ?? '')) return;
      const $parts = live.atomOf(message.id);
      const isFromStart = signal.index + signal.offset === 0;
      const parts = isFromStart || followed.has($parts) ? applyDelta($parts.get(), signal) : undefined;
      if (!parts) return asking.request();
      followed.add($parts);
      noteLag();
      showReply(conversation, message, parts);
    },
    close() {
      for (const throttled of [saving, sharing, asking]) throttled.cancel();
    },
  };
}
