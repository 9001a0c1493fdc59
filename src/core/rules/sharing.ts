import type { SharingEdits } from '../changes.js';
import { withCallsEnded } from '../parts.js';
import { updateMessage, type Rules } from '../state.js';
import { haltJob, holdWaiting } from './jobs.js';
import { claimOf, writeReplies } from './turns.js';

export const sharingRules: Rules<SharingEdits> = {
  progress(draft, report) {
    if (claimOf(draft, report.turnId)) writeReplies(draft, report);
  },

  pulse({ head, stamp }) {
    if (head.job?.owner === stamp.owner) head.job = { ...head.job, pulse: (head.job.pulse ?? 0) + 1 };
  },

  abandon(draft, { ownerId }) {
    const { job } = draft.head;
    holdWaiting(draft, ({ owner, waitsFor }) => owner === ownerId && waitsFor === 'network');
    if (job?.owner !== ownerId) return;
    for (const { id, agentId, messageIds } of job.turns) {
      for (const messageId of messageIds) {
        const status = messageId === messageIds.at(-1) ? 'interrupted' : 'complete';
        updateMessage(draft, messageId, (message) => ({
          ...message,
          status,
          parts: message.parts && withCallsEnded(message.parts),
        }));
      }
      draft.events.push({ agentId, turnId: id, status: 'stopped' });
    }
    haltJob(draft, 'interrupted');
  },
};
