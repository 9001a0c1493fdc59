import type { Head } from '../core/index.js';
import type { Conversation } from './conversation.js';

/** Shows what a turn had to do without, whichever tab or server ran it, until the next request. */
export function followTurnNotices(conversation: Conversation): void {
  let shown: Head['notice'];
  conversation.watchers.add(() => {
    const [before, { notice }] = [shown, conversation.head];
    if (notice?.id === before?.id) return;
    shown = notice;
    const isStillUp = conversation.$notices.get().some(({ detail }) => detail === before?.failure.error);
    if (before && isStillUp) conversation.dismiss(before.kind);
    if (notice) conversation.notify({ kind: notice.kind, detail: notice.failure.error, problem: notice.failure.problem });
  });
}
