import { abandonJob } from './endings.js';
import { REPORT, type Kinds } from './kind.js';
import { writeReplies, type TurnReport } from './turns.js';

/** What lets other stores follow a turn, and take over when its owner is gone. */
export interface SharingEdits {
  progress: TurnReport;
  pulse: object;
  /** The store `ownerId` is gone. */
  abandon: { ownerId: string };
}

export const sharingKinds: Kinds<SharingEdits> = {
  progress: {
    ...REPORT,
    isTurnRemains: true,
    isIdempotent: true,
    apply: (draft, report) => writeReplies(draft, report),
  },

  pulse: {
    ...REPORT,
    isTurnRemains: true,
    isIdempotent: true,
    apply({ head, stamp }) {
      if (head.job?.owner === stamp.owner) head.job = { ...head.job, pulse: (head.job.pulse ?? 0) + 1 };
    },
  },

  abandon: {
    ...REPORT,
    isTurnRemains: true,
    apply: (draft, { ownerId }) => abandonJob(draft, ownerId),
  },
};
