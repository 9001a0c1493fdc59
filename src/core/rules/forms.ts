import { findMessage } from '../state.js';
import type { Json } from '../types/index.js';
import { checkCount, refuseIf } from './conditions.js';
import { updateTurns } from './jobs.js';
import { CHOICE, REPORT, type Kinds } from './kind.js';

const MAX_ANSWER_LENGTH = 100_000;
/** An answer is used as soon as it is stored, so only those to forms that never were would pile up. */
const MAX_UNUSED_ANSWERS = 20;

/** A person's answers to the forms of a running turn. */
export interface FormEdits {
  /** `null` declines. */
  'answer-form': { turnId: string; formId: string; answer: Json };
  'answer-used': { turnId: string; formId: string };
}

export const formKinds: Kinds<FormEdits> = {
  'answer-form': {
    ...CHOICE,
    needs: 'speak',
    control: null,
    keptWhenRefused: true,
    check(situation, { turnId, formId, answer }) {
      const { head, actor } = situation;
      const messageIds = head.job?.turns.find(({ id }) => id === turnId)?.messageIds ?? [];
      const isAnothers = messageIds
        .flatMap((id) => findMessage(situation, id)?.parts ?? [])
        .some((part) => part.type === 'tool' && part.form?.id === formId && part.form.personId !== actor.id);
      return (
        refuseIf(actor.id !== undefined && isAnothers, 'not-your-form') ??
        checkCount('answer-too-long', JSON.stringify(answer).length, MAX_ANSWER_LENGTH)
      );
    },
    apply(draft, { turnId, formId, answer }) {
      updateTurns(draft, (turn) => {
        const { id, answers = [] } = turn;
        // The first answer stands.
        if (id !== turnId || answers.some((given) => given.formId === formId)) return turn;
        return { ...turn, answers: [...answers, { formId, answer }].slice(-MAX_UNUSED_ANSWERS) };
      });
    },
  },

  'answer-used': {
    ...REPORT,
    apply(draft, { turnId, formId }) {
      updateTurns(draft, (turn) =>
        turn.id === turnId ? { ...turn, answers: turn.answers?.filter((given) => given.formId !== formId) } : turn,
      );
    },
  },
};
