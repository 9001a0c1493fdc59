import { idsOf } from '../by-id.js';
import { areBesidePhases, countTurn, lastBatch, passTurn, unfinishedReplies } from '../floor.js';
import { findAgent, findMessage, type Draft } from '../state.js';
import { checkEach, checkRewrite, checkVisible } from './conditions.js';
import { forgetEndedRun, stopJob } from './endings.js';
import { continueJob, openRetry, resumePhases } from './jobs.js';
import { CHOICE, REQUEST, type Kinds } from './kind.js';

/** Stopping a turn, and going on from one that did not complete. */
export interface InterruptionEdits {
  retry: { messageIds: readonly string[]; to?: readonly string[] };
  /** `agentId` is whose turn the person meant to skip, and `messageId` which of several failed replies. */
  skip: { agentId?: string; messageId?: string };
  stop: { jobId?: string };
}

function skip(draft: Draft, { agentId, messageId }: InterruptionEdits['skip']): void {
  const { head, mode } = draft;
  if (head.job) return;
  const failed = unfinishedReplies(draft);
  const givenUp = failed.filter(({ id }) => !messageId || id === messageId);
  const isDue = (id: string): boolean => givenUp.every((reply) => reply.agentId !== id);
  const { continues, aside, skipped = [], ...queues } = head.stalled ?? {};
  const rest = { aside, owed: queues.owed?.filter(isDue), directed: queues.directed?.filter(isDue) };
  if (messageId && givenUp.length === 0) return;
  if (areBesidePhases(head, failed)) {
    head.stalled = { ...head.stalled, skipped: [...skipped, ...idsOf(givenUp)] };
    return;
  }
  if (givenUp.length < failed.length) {
    head.stalled = { ...rest, continues, skipped: [...skipped, ...idsOf(givenUp)] };
    return;
  }

  const [first] = failed;
  // After a failure the person may have given the turn to someone else, who is not the one to skip.
  const holdsTurn = agentId && findAgent(head, agentId)?.enabled && !(first && isDue(agentId));
  const hadTurn = !first || !(aside || first.summary || first.audience || mode.chaired);
  if (holdsTurn && hadTurn && !mode.parallel && !continues) {
    // A turn that was never begun leaves no message, and a round without messages is no round.
    if (first) countTurn(draft, agentId);
    passTurn(draft);
  }
  head.stalled = undefined;
  // Where no reply of a phase came through, the next phase has nothing to build on.
  const hasAnswers =
    !first?.groupId ||
    first.phase?.mayAbstain ||
    lastBatch(draft).some(({ status, deleted }) => status === 'complete' && !deleted);
  if (first) continueJob(draft, { ...rest, continues: continues && hasAnswers });
}

export const interruptionKinds: Kinds<InterruptionEdits> = {
  retry: {
    ...REQUEST,
    control: 'retry',
    check: (situation, { messageIds, to }) =>
      checkEach(messageIds, (id) => checkRewrite(situation, findMessage(situation, id), to)),
    apply(draft, { messageIds, to }) {
      const replies = unfinishedReplies(draft).filter(({ id }) => messageIds.includes(id));
      const isBetweenPhases = messageIds.length === 0 && !to;
      if (replies.length > 0 ? openRetry(draft, replies) : isBetweenPhases && resumePhases(draft, draft.stamp.id))
        forgetEndedRun(draft);
    },
  },

  skip: {
    ...CHOICE,
    needs: 'speak',
    control: 'turn-order',
    startsTurns: true,
    needsAgents: true,
    check: (situation, { messageId }) => checkVisible(situation, findMessage(situation, messageId)),
    apply: skip,
  },

  stop: {
    ...CHOICE,
    needs: 'speak',
    control: null,
    keptWhenRefused: true,
    isTurnRemains: true,
    apply: (draft, { jobId }) => stopJob(draft, jobId),
  },
};
