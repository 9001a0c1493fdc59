import type { Head } from '../core/index.js';
import type { Conversation } from './conversation.js';

/** Shows what a turn had to do without, whichever tab or server ran it. A fault goes with the next request. */
export function followTurnNotices(conversation: Conversation): void {
  let shown: Head['notice'];
  conversation.watchers.add(() => {
    const [before, { notice }] = [shown, conversation.head];
    if (notice?.id === before?.id) return;
    shown = notice;
    if (before?.kind === 'fault') conversation.notices.dismiss('fault', before.failure.error);
    if (notice) conversation.notices.report(notice.kind, notice.failure);
  });
}
