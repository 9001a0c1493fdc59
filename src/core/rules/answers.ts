import { findMessage, type Draft, type State } from '../state.js';
import type { Json, RunningTurn } from '../types/index.js';
import { checkCount, checkVisible, refuseIf } from './conditions.js';
import { updateTurns } from './jobs.js';
import { CHOICE, REPORT, type Kinds } from './kind.js';

const MAX_ANSWER_LENGTH = 100_000;
/** An answer is used as soon as it is stored, so only those to forms that never were would pile up. */
const MAX_UNUSED_ANSWERS = 20;

/** A person's answers to what a running turn asks. The first answer to a question stands, until the turn has used it. */
export interface AnswerEdits {
  approve: { turnId: string; toolCallId: string; approved: boolean };
  'approval-used': { turnId: string; toolCallId: string };
  /** `null` declines. */
  'answer-form': { turnId: string; formId: string; answer: Json };
  'answer-used': { turnId: string; formId: string };
}

const ANSWER = { ...CHOICE, needs: 'speak', control: null, keptWhenRefused: true } as const;

function messageIdsOf({ head }: State, turnId: string): readonly string[] {
  return head.job?.turns.find(({ id }) => id === turnId)?.messageIds ?? [];
}

function patchTurn(draft: Draft, turnId: string, patch: (turn: RunningTurn) => Partial<RunningTurn>): void {
  updateTurns(draft, (turn) => (turn.id === turnId ? { ...turn, ...patch(turn) } : turn));
}

export const answerKinds: Kinds<AnswerEdits> = {
  approve: {
    ...ANSWER,
    check: (situation, { turnId }) =>
      checkVisible(situation, findMessage(situation, messageIdsOf(situation, turnId)[0])),
    apply(draft, { turnId, toolCallId, approved }) {
      patchTurn(draft, turnId, ({ approvals }) => ({ approvals: { [toolCallId]: approved, ...approvals } }));
    },
  },
  'approval-used': {
    ...REPORT,
    apply(draft, { turnId, toolCallId }) {
      patchTurn(draft, turnId, ({ approvals = {} }) => ({
        approvals: Object.fromEntries(Object.entries(approvals).filter(([callId]) => callId !== toolCallId)),
      }));
    },
  },
  'answer-form': {
    ...ANSWER,
    check(situation, { turnId, formId, answer }) {
      const { actor } = situation;
      const isAnothers = messageIdsOf(situation, turnId)
        .flatMap((id) => findMessage(situation, id)?.parts ?? [])
        .some((part) => part.type === 'tool' && part.form?.id === formId && part.form.personId !== actor.id);
      return (
        refuseIf(actor.id !== undefined && isAnothers, 'not-your-form') ??
        checkCount('answer-too-long', JSON.stringify(answer).length, MAX_ANSWER_LENGTH)
      );
    },
    apply(draft, { turnId, formId, answer }) {
      patchTurn(draft, turnId, ({ answers = [] }) => {
        const isAnswered = answers.some((given) => given.formId === formId);
        return isAnswered ? {} : { answers: [...answers, { formId, answer }].slice(-MAX_UNUSED_ANSWERS) };
      });
    },
  },
  'answer-used': {
    ...REPORT,
    apply(draft, { turnId, formId }) {
      patchTurn(draft, turnId, ({ answers }) => ({ answers: answers?.filter((given) => given.formId !== formId) }));
    },
  },
};
