/** How the phases of a procedure get into the thread, and how it ends. */
import { DECISION_PART, type Decision } from '../decision.js';
import { isSamePhase, type PhaseFields } from '../phases/progress.js';
import { answersFor } from '../phases/sight.js';
import type { PlanResult, Procedure } from '../phases/types.js';
import { appendMessage, type Draft } from '../state.js';
import type { Message } from '../types/index.js';
import { addUsage, NO_USAGE } from '../usage.js';
import { closeJob, endRun } from './endings.js';
import { rotationOf } from './jobs.js';
import { REPORT, type Kinds } from './kind.js';
import { runEndReason } from './runs.js';
import { recordDecision } from './stats.js';

export interface PhaseEdits {
  conclude: { jobId: string; procedure: Procedure; result: PlanResult };
}

/** What a reply holds of its phase. `planned` may be the reply that it replaces. */
export function phaseFieldsFor(
  { thread }: Draft,
  agentId: string,
  planned: PhaseFields & Pick<Message, 'usage'>,
): PhaseFields {
  const { procedure, phase, usage } = planned;
  if (!procedure || !phase) return {};
  const answers = phase.sees === 'anonymous' && { answers: answersFor(phase, procedure, thread, agentId) };
  const spent = usage && { spent: addUsage(phase.spent ?? NO_USAGE, usage) };
  return { procedure, phase: { ...phase, ...answers, ...spent } };
}

/** Answers that a cap held back join those that were given before it. */
export function groupIdFor({ thread, stamp }: Draft, planned: PhaseFields, count: number): string | undefined {
  const { phase } = planned;
  const last = thread.findLast(({ deleted }) => !deleted);
  if (phase?.inOrder) return undefined;
  if (last?.groupId && isSamePhase(last, planned)) return last.groupId;
  return count > 1 || phase?.restIds ? stamp.id : undefined;
}

export const phaseKinds: Kinds<PhaseEdits> = {
  conclude: {
    ...REPORT,
    isTurnRemains: true,
    apply(draft, { jobId, procedure, result: { heading, ...part } }) {
      const { head, mode, stamp } = draft;
      if (head.job?.id !== jobId || head.job.turns.length > 0) return;
      appendMessage(draft, {
        id: stamp.id,
        role: 'agent',
        name: heading,
        text: '',
        parts: [{ type: 'data', ...part }],
        status: 'complete',
        procedure,
        rotation: rotationOf(head),
      });
      if (part.name === DECISION_PART) recordDecision(draft, part.data as Partial<Decision>);
      head.job = undefined;
      if (head.run?.id === jobId) endRun(draft, runEndReason(draft, head.run, mode) ?? 'floor-returned');
      closeJob(draft);
    },
  },
};
