/** How a job and a run end, and what follows them. */
import { isTakenOver } from '../handovers.js';
import { unendedRun, updateMessage, type Draft } from '../state.js';
import { withCallsEnded } from '../tool-calls.js';
import type { RunEndReason } from '../types/index.js';
import { openNextTurn } from './jobs.js';
import { hasAllAddressees, holdWaiting, isForAgentsOnly, post, removeWaiting, waitsForTurn } from './posts.js';

export function endRun({ head }: Draft, reason: RunEndReason): void {
  const run = unendedRun(head);
  if (run) head.run = { ...run, status: 'ended', reason };
}

/** The note on how the last run ended goes once the person moves on. */
export function forgetEndedRun({ head }: Draft): void {
  if (head.run?.status === 'ended') head.run = undefined;
}

/** Ends the job after a good turn: a waiting message goes in, or else a run goes on. */
export function closeJob(draft: Draft): void {
  const { head } = draft;
  head.job = undefined;
  if (isTakenOver(head)) holdWaiting(draft, isForAgentsOnly);
  holdWaiting(draft, (message) => waitsForTurn(message) && !hasAllAddressees(head, message));
  for (const message of head.waiting.filter(waitsForTurn)) {
    removeWaiting(draft, message.id);
    post(draft, message);
    if (head.job) return;
  }
  if (head.run?.status === 'running' && !openNextTurn(draft, head.run)) endRun(draft, 'nobody');
}

/** Staff answer in the place of a halted reply. A vote or other phases can go on once the agents are back. */
export function forgetHaltUnlessInPhases({ head }: Draft): void {
  if (!head.stalled?.continues) head.stalled = undefined;
}

/** Ends the job after a stop or a failure. Nothing more happens until the person says so. */
export function haltJob(draft: Draft, reason: RunEndReason): void {
  const { head } = draft;
  const { owed, directed, continues, aside, skipped, audience } = head.job ?? {};
  // A private reply keeps its own audience for a retry. Nobody who was asked in private is left due in public.
  if (!audience) head.stalled = { owed, directed, continues, aside, skipped };
  else if (!head.stalled?.continues) head.stalled = {};
  head.job = undefined;
  endRun(draft, reason);
  if (!isTakenOver(head)) return holdWaiting(draft, waitsForTurn);
  forgetHaltUnlessInPhases(draft);
  // The messages that wait are now for staff to read.
  closeJob(draft);
}

/** Ends the run, and has the turns of this job stop. Their owner reports how far they got. */
export function stopJob(draft: Draft, jobId: string | undefined): void {
  const { job } = draft.head;
  endRun(draft, 'stopped');
  if (!job || job.id !== jobId) return;
  if (job.turns.length === 0) return haltJob(draft, 'stopped');
  draft.head.job = { ...job, fault: 'stopped', turns: job.turns.map((turn) => ({ ...turn, stopping: true })) };
}

/** The store `ownerId` is gone, and its turns with it. */
export function abandonJob(draft: Draft, ownerId: string): void {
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
}
