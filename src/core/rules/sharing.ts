import type { SharingEdits, TurnEdits } from '../changes.js';
import { findAgent, updateMessage, type Rules } from '../state.js';
import { withCallsEnded } from '../tool-calls.js';
import type { Agent, Message } from '../types.js';
import { haltJob, holdWaiting } from './jobs.js';
import { turnRules, writeReplies } from './turns.js';

export const sharingRules: Rules<SharingEdits> = {
  progress: (draft, report) => writeReplies(draft, report),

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

/**
 * For applying a `start` again after its turns have run. Their `replies` have been read and paid for, so they go in
 * even where the job or the agent is no longer there.
 */
export function insistingOn(replies: readonly Message[]): Rules<Pick<TurnEdits, 'start'>> {
  return {
    start(draft, edit) {
      const { head, stamp } = draft;
      const { agents, job } = head;
      if (job?.turns.length) sharingRules.abandon(draft, { ownerId: job.owner });
      if (head.job?.id !== edit.jobId) head.job = { id: edit.jobId, owner: stamp.owner, turns: [] };
      head.job = { ...head.job, owner: stamp.owner };

      const standIns = replies
        .filter(({ agentId }) => !findAgent(head, agentId))
        .map(({ agentId, name, color, tint }) => ({ id: agentId, name, color, tint }) as Agent);
      if (standIns.length > 0) head.agents = [...agents, ...standIns];
      turnRules.start(draft, edit);
      if (standIns.length > 0) head.agents = agents;
      for (const { id, turnId } of [...draft.written]) {
        const { audience, personId, summary } = replies.find((reply) => reply.turnId === turnId) ?? {};
        if (audience || summary) updateMessage(draft, id, (message) => ({ ...message, audience, personId, summary }));
      }
    },
  };
}
