import type { Head } from '../core/index.js';
import type { Conversation } from './conversation.js';

/** Shows what a turn had to do without, whichever tab or server ran it. A fault goes with the next request. */
export function followTurnNotices(conversation: Conversation): void {
  let shown: Head['notice'];
  conversation.watchers.add(() => {
    const [before, { notice }] = [shown, conversation.head];
    if (notice?.id === before?.id) return;
    shown = notice;
    const isStillUp = conversation.$notices.get().some(({ detail }) => detail === before?.failure.error);
    if (isStillUp && before?.kind === 'fault') conversation.dismiss('fault');
    if (notice)
      conversation.notify({ kind: notice.kind, detail: notice.failure.error, problem: notice.failure.problem });
  });
}
