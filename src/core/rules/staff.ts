import { isTakenOver, openHandover, type Handover } from '../handovers.js';
import type { Draft } from '../state.js';
import { refuseIf } from './conditions.js';
import { forgetHaltUnlessInPhases, stopJob } from './endings.js';
import { CHOICE, type Kinds } from './kind.js';

/** The head keeps this many, so that its size stays bounded. */
const KEPT_HANDOVERS = 50;

export interface StaffEdits {
  'call-person': object;
  'take-over': object;
  'hand-back': object;
}

function record({ head, stamp }: Draft, kind: Handover['kind']): void {
  const interrupted = kind === 'taken-over' && !!head.job;
  const handover = { kind, depth: head.length, at: stamp.at, ...(interrupted && { interrupted }) };
  head.handovers = [...(head.handovers ?? []), handover].slice(-KEPT_HANDOVERS);
}

export const staffKinds: Kinds<StaffEdits> = {
  'call-person': {
    ...CHOICE,
    needs: 'speak',
    control: null,
    check: ({ hasStaff }) => refuseIf(!hasStaff, 'no-staff'),
    apply(draft) {
      if (!openHandover(draft.head)) record(draft, 'called');
    },
  },

  'take-over': {
    ...CHOICE,
    needs: 'staff',
    control: null,
    apply(draft) {
      const { head } = draft;
      if (isTakenOver(head)) return;
      record(draft, 'taken-over');
      forgetHaltUnlessInPhases(draft);
      stopJob(draft, head.job?.id);
    },
  },

  'hand-back': {
    ...CHOICE,
    needs: 'staff',
    control: null,
    apply(draft) {
      if (isTakenOver(draft.head)) record(draft, 'handed-back');
    },
  },
};
