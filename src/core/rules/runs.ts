import { currentRound } from '../floor.js';
import type { ChatModeHandler } from '../modes/mode.js';
import { latestRepetition } from '../repetition.js';
import { turnsLeft } from '../run-length.js';
import type { Draft, State } from '../state.js';
import type { Message, Run, RunCaps, RunEndReason } from '../types/index.js';
import { NO_USAGE, tokensOf } from '../usage.js';
import { checkAudience, checkEach, checkVisible, refuseIf, type Verdict } from './conditions.js';
import { closeJob, endRun } from './endings.js';
import { openNextTurn } from './jobs.js';
import { REPORT, REQUEST, type Kinds } from './kind.js';

export interface RunEdits {
  'start-run': { caps: RunCaps; to?: readonly string[] };
  'pause-run': { paused: boolean };
  'end-run': { reason: RunEndReason };
}

/** Ten times $0.01 adds up to a little under $0.10. */
const ROUNDING = 1e-9;
const CIRCLE = { replies: 6, repetition: 0.8 };

function checkCaps(caps: RunCaps): Verdict {
  return checkEach(['turns', 'rounds', 'maxTokens', 'maxCost'] as const, (name) => {
    const cap = caps[name];
    const [kind, isKind] =
      name === 'maxCost' ? (['finite', Number.isFinite] as const) : (['whole', Number.isInteger] as const);
    return refuseIf(cap !== undefined && !(isKind(cap) && cap > 0), `run-cap-not-${kind}`, {
      name,
      value: String(cap),
    });
  });
}

/** Why no further request may start, if so. */
function spendingEndReason({ caps, usage }: Run): RunEndReason | undefined {
  if (caps.maxTokens && tokensOf(usage) >= caps.maxTokens) return 'tokens';
  if (caps.maxCost && (usage.cost ?? 0) >= caps.maxCost * (1 - ROUNDING)) return 'cost';
  if (caps.maxCost && usage.partial) return 'unknown-cost';
}

/** Whoever set the phrase may not be one who can read the answer to a whisper from outside the run. */
export function saysStopPhrase({ caps, audience, personId }: Run, replies: readonly Message[]): boolean {
  const phrase = caps.stopPhrase?.trim().toLowerCase();
  const heard = replies.filter((reply) => !reply.audience || (audience && reply.personId === personId));
  return !!phrase && heard.some(({ text }) => text.toLowerCase().includes(phrase));
}

/** Why the run ends before another turn, if it does. */
export function runEndReason({ head, thread }: State, run: Run, mode: ChatModeHandler): RunEndReason | undefined {
  const { caps, audience, firstRound, turns } = run;
  // Private turns move no round, so there a round is one turn for each addressee.
  const rounds = audience ? turns / audience.length : currentRound(head, mode) - firstRound;
  if (caps.rounds && rounds >= caps.rounds) return 'rounds';
  if (turnsLeft(run) <= 0) return 'turns';

  const shares = run.turns >= CIRCLE.replies ? latestRepetition(thread, CIRCLE.replies) : [];
  const isCircling = shares.length === CIRCLE.replies && shares.every((share) => share >= CIRCLE.repetition);
  return spendingEndReason(run) ?? (isCircling ? 'circles' : undefined);
}

function setGoing(draft: Draft, run: Run): void {
  draft.head.run = run;
  if (!draft.head.job && !openNextTurn(draft, run)) endRun(draft, 'nobody');
}

/** Whether the job exists only because of the run, and has not begun a turn. */
function isIdleRunJob({ head: { job, run } }: Draft): boolean {
  return job?.id === run?.id && job?.turns.length === 0;
}

export const runKinds: Kinds<RunEdits> = {
  'start-run': {
    ...REQUEST,
    control: null,
    check: (situation, { caps, to }) => checkCaps(caps) ?? checkAudience(situation, to),
    apply(draft, { caps, to }) {
      const { head, mode, stamp } = draft;
      const firstRound = currentRound(head, mode);
      const privacy = to && { audience: to, personId: stamp.actor?.id };
      setGoing(draft, { id: stamp.id, caps, ...privacy, status: 'running', firstRound, turns: 0, usage: NO_USAGE });
    },
  },

  'pause-run': {
    ...REQUEST,
    control: null,
    check: (situation) => checkVisible(situation, situation.head.run),
    apply(draft, { paused }) {
      const { run, job } = draft.head;
      if (run?.status !== (paused ? 'running' : 'paused')) return;
      if (!paused) return setGoing(draft, { ...run, status: 'running' });
      draft.head.run = { ...run, status: 'paused' };
      if (isIdleRunJob(draft) && !job?.continues) closeJob(draft);
    },
  },

  'end-run': {
    ...REPORT,
    apply(draft, { reason }) {
      const { head } = draft;
      endRun(draft, reason);
      if (!isIdleRunJob(draft)) return;
      // The next turn, or the next run, takes the phases up from here.
      if (head.job?.continues) head.stalled = { continues: true, aside: head.job.aside };
      closeJob(draft);
    },
  },
};
