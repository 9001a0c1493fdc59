import { countTurn, enterRound, steer, turnFollowsSpeaker } from '../floor.js';
import { enabling } from '../intent.js';
import { appendMessage, findAgent, findMessage, updateMessage } from '../state.js';
import type { Head, IdentifiedAgent, Json, Memory, ModelLimits, Usage } from '../types/index.js';
import { privacyOf } from '../whispers.js';
import { addAgent } from './roster.js';
import { recordCall } from './stats.js';
import { claimOf, emptyReply } from './turns.js';
import { REPORT, type Kinds } from './kind.js';

/** What only some backends and modes give rise to. */
export interface BackendEdits {
  /** With `reuse`, the turn's empty first message goes to this speaker. */
  speaker: { turnId: string; messageId: string; agent: IdentifiedAgent; reuse: boolean };
  /** A call that left no message, such as a moderator's. */
  spend: { usage: Usage };
  notice: Omit<NonNullable<Head['notice']>, 'id'>;
  'backend-state': { key: string; state: Json; branchId: string };
  remember: { memory: Memory; branchId: string };
  'model-limits': { key: string; limits: Omit<ModelLimits, 'at'> };
}

export const backendKinds: Kinds<BackendEdits> = {
  speaker: {
    ...REPORT,
    apply(draft, { turnId, messageId, agent: named, reuse }) {
      const { head, mode } = draft;
      const claim = claimOf(draft, turnId);
      if (!claim) return;
      const { job, turn } = claim;
      addAgent(draft, { agent: named });
      const agent = findAgent(head, named.id);
      const previous = findMessage(draft, turn.messageIds.at(-1));
      if (!agent || !previous) return;

      if (!reuse && !job.aside) countTurn(draft, turn.agentId);
      if (turnFollowsSpeaker(mode) && !job.overridden && !job.aside) steer(draft, enabling(agent.id));
      head.job = { ...job, turns: [] };
      if (job.turns.length === 1 && !previous.summary && !job.aside) enterRound(draft);
      const reply = emptyReply(messageId, turnId, agent);
      if (reuse) updateMessage(draft, messageId, (message) => ({ ...message, ...reply, round: head.round }));
      else appendMessage(draft, { ...reply, ...privacyOf(previous), groupId: previous.groupId });

      const messageIds = reuse ? turn.messageIds : [...turn.messageIds, messageId];
      head.job = { ...job, turns: job.turns.with(job.turns.indexOf(turn), { ...turn, agentId: agent.id, messageIds }) };
    },
  },

  spend: {
    ...REPORT,
    isTurnRemains: true,
    apply: (draft, { usage }) => recordCall(draft, usage),
  },

  notice: {
    ...REPORT,
    isTurnRemains: true,
    apply({ head, stamp }, { kind, failure }) {
      head.notice = { id: stamp.id, kind, failure };
    },
  },

  'backend-state': {
    ...REPORT,
    isTurnRemains: true,
    apply({ head }, { key, state, branchId }) {
      if (branchId === head.branchId) head.backendState = { ...head.backendState, [key]: state };
    },
  },

  remember: {
    ...REPORT,
    isTurnRemains: true,
    apply({ head }, { memory, branchId }) {
      if (branchId === head.branchId) head.memory = memory;
    },
  },

  'model-limits': {
    ...REPORT,
    isTurnRemains: true,
    apply({ head, stamp }, { key, limits }) {
      head.modelLimits = { ...head.modelLimits, [key]: { ...limits, at: stamp.at } };
    },
  },
};
