import type { BackendEdits } from '../changes.js';
import { countTurn, enterRound, steer } from '../floor.js';
import { enabling } from '../intent.js';
import { appendMessage, findAgent, findMessage, updateMessage, type Rules } from '../state.js';
import { updateTurns } from './jobs.js';
import { addAgent } from './roster.js';
import { recordCall } from './stats.js';
import { claimOf, emptyReply } from './turns.js';

export const backendRules: Rules<BackendEdits> = {
  speaker(draft, { turnId, messageId, agent: named, reuse }) {
    const { head, mode } = draft;
    const claim = claimOf(draft, turnId);
    if (!claim) return;
    const { job, turn } = claim;
    addAgent(draft, { agent: named });
    const agent = findAgent(head, named.id);
    const previous = findMessage(draft, turn.messageIds.at(-1));
    if (!agent || !previous) return;

    if (!reuse) countTurn(draft, turn.agentId);
    if (!mode.parallel && !job.overridden) steer(draft, enabling(agent.id));
    head.job = { ...job, turns: [] };
    if (job.turns.length === 1 && !previous.summary) enterRound(draft);
    const reply = emptyReply(messageId, turnId, agent);
    const { audience, personId, groupId } = previous;
    if (reuse) updateMessage(draft, messageId, (message) => ({ ...message, ...reply, round: head.round }));
    else appendMessage(draft, { ...reply, audience, personId, groupId });

    const messageIds = reuse ? turn.messageIds : [...turn.messageIds, messageId];
    head.job = { ...job, turns: job.turns.with(job.turns.indexOf(turn), { ...turn, agentId: agent.id, messageIds }) };
  },

  approve(draft, { turnId, toolCallId, approved }) {
    // The first answer stands.
    updateTurns(draft, (turn) =>
      turn.id === turnId ? { ...turn, approvals: { [toolCallId]: approved, ...turn.approvals } } : turn,
    );
  },

  'approval-used'(draft, { turnId, toolCallId }) {
    updateTurns(draft, (turn) => {
      const unused = Object.entries(turn.approvals ?? {}).filter(([callId]) => callId !== toolCallId);
      return turn.id === turnId ? { ...turn, approvals: Object.fromEntries(unused) } : turn;
    });
  },

  spend: (draft, { usage }) => recordCall(draft, usage),

  'backend-state'({ head }, { key, state, branchId }) {
    if (branchId === head.branchId) head.backendState = { ...head.backendState, [key]: state };
  },
};
