import type { Conversation } from '../store/index.js';

/** How often a growing reply is saved. A server has hundreds of them, and is rarely killed. */
export const SAVE_MS = 800;
export const SERVER_SAVE_MS = 4000;

/**
 * Gives a function to call whenever a reply has grown. The reply is ahead of what is stored until its turn has ended,
 * or it has stood still for longer than the time between two saves.
 */
export function watchReplyLag(conversation: Conversation, saveMs: number): () => void {
  let hasGrown = false;
  let timer: ReturnType<typeof setInterval> | undefined;
  const end = (): void => {
    clearInterval(timer);
    timer = undefined;
    conversation.showReplyAhead(false);
  };
  conversation.watchers.add(() => {
    if (timer !== undefined && (!conversation.head.job?.turns.length || conversation.lifetime.signal.aborted)) end();
  });
  return () => {
    hasGrown = timer !== undefined;
    if (hasGrown || conversation.lifetime.signal.aborted) return;
    timer = setInterval(() => (hasGrown ? (hasGrown = false) : end()), saveMs);
    conversation.showReplyAhead(true);
  };
}
