import { countTurn, enterRound, lastBatch, passTurn, steer, turnFollowsSpeaker } from '../floor.js';
import { enabling } from '../intent.js';
import type { TurnPlan } from '../modes/mode.js';
import { transferIn } from '../modes/team.js';
import { contentOf } from '../parts.js';
import { hasAbstained, type PhaseFields } from '../phases/progress.js';
import type { Problem } from '../problem.js';
import { appendMessage, findAgent, findMessage, unendedRun, updateMessage, type Draft } from '../state.js';
import { partsToResume } from '../tool-calls.js';
import type { Agent, Briefing, Health, Job, Message, Part, RunEndReason, RunningTurn, Usage } from '../types/index.js';
import { shownUsage } from '../usage.js';
import { privacyFor, privacyOf, unansweredWhisper, type Privacy } from '../whispers.js';
import { abandonJob, closeJob, endRun, haltJob } from './endings.js';
import { continueJob, openJob, rotationOf } from './jobs.js';
import { groupIdFor, phaseFieldsFor } from './phases.js';
import { hasWaitingMessage } from './posts.js';
import { saysStopPhrase } from './runs.js';
import { recordTurn } from './stats.js';
import { REPORT, type Kinds } from './kind.js';

/** What a turn has written into one of its messages. */
export interface Written extends Pick<Message, 'id' | 'aside' | 'cutOff' | 'backendId'> {
  parts: readonly Part[];
}

/** A turn so far. */
export interface TurnReport {
  turnId: string;
  replies: readonly Written[];
  briefing?: Briefing;
  model?: string;
}

/** What the runner reports. */
export interface TurnEdits {
  start: {
    jobId: string;
    turns: readonly { id: string; agentId: string; model?: string }[];
    plan?: Pick<TurnPlan, 'summary' | 'continues' | 'fallback' | 'state'> & PhaseFields;
    /** For applying it again after its turns have run: the messages that it wrote the first time. */
    ran?: readonly Message[];
  };
  finish: TurnReport & {
    status: 'complete' | 'stopped' | 'error';
    error?: string;
    problem?: Problem;
    usage?: Usage;
    health?: Health;
    repetition?: number;
    output?: Message['output'];
    requests?: number;
  };
  /** The job ends between turns. */
  'end-job': { jobId: string; reason: RunEndReason };
}

/** The claim on a turn, if the store that made this change still holds it. */
export function claimOf({ head: { job }, stamp }: Draft, turnId: string): { job: Job; turn: RunningTurn } | undefined {
  const turn = job?.turns.find(({ id }) => id === turnId);
  return job?.owner === stamp.owner && turn ? { job, turn } : undefined;
}

export function emptyReply(id: string, turnId: string, agent: Agent): Omit<Message, 'parentId' | 'depth' | 'round'> {
  const { name, color, tint } = agent;
  return { id, turnId, role: 'agent', agentId: agent.id, name, color, tint, text: '', status: 'streaming' };
}

/**
 * A reply is as private as the request for it. And a whisper is answered to no wider audience, whoever asks for the turn.
 * One with a task of its own, such as a summary or a ballot, is no answer to it, and is written without it.
 */
function privacyOfTurn({ thread }: Draft, asked: Privacy, agent: Agent, hasTask: boolean): Privacy {
  const whisper = hasTask ? undefined : unansweredWhisper(thread, agent);
  if (!whisper) return asked;
  return { ...privacyOf(whisper), audience: whisper.audience?.filter((id) => asked.audience?.includes(id) ?? true) };
}

export function writeReplies(draft: Draft, report: TurnReport, last?: Partial<Message>): void {
  const { turnId, replies, briefing, model } = report;
  for (const [index, messageId] of claimOf(draft, turnId)?.turn.messageIds.entries() ?? []) {
    const reply = replies[index];
    if (!reply) continue;
    const { id, parts, ...fields } = reply;
    // Only the speaker who was cut short shares the turn's fate.
    const ending = reply === replies.at(-1) ? last : last && { status: 'complete' as const };
    updateMessage(draft, messageId, (message) => ({
      ...message,
      ...fields,
      ...contentOf(parts),
      briefing,
      model: model ?? message.model,
      ...ending,
    }));
  }
}

/** Rotates and decides what follows, once every turn of a batch has completed. */
function afterBatch(draft: Draft, job: Job, reply: Message): void {
  const { head } = draft;
  const holdsTurn = findAgent(head, reply.agentId)?.enabled && !job.overridden;
  if (holdsTurn && !reply.summary && !job.aside) passTurn(draft, reply);
  updateMessage(draft, head.leafId ?? undefined, (message) => ({ ...message, rotation: rotationOf(head) }));
  head.job = undefined;
  if (head.run && saysStopPhrase(head.run, lastBatch(draft))) endRun(draft, 'stop-phrase');
  const takesOver = head.agents.find(({ id, enabled }) => enabled && holdsTurn && id === transferIn(reply)?.agentId);
  const directed = takesOver && [...new Set([takesOver.id, ...(job.directed ?? [])])];
  if (directed && openJob(draft, { id: job.id, directed })) return;
  const givesWay = hasWaitingMessage(head) && !job.continues;
  if (givesWay || !continueJob(draft, job)) closeJob(draft);
}

function start(draft: Draft, { jobId, turns, plan }: TurnEdits['start']): void {
  const { head, mode, stamp } = draft;
  const { job } = head;
  if (job?.id !== jobId || job.owner !== stamp.owner || job.turns.length > 0) return;
  const summary = (job.summary ?? plan?.summary) || undefined;
  const replaced = job.retries?.flatMap((id) => findMessage(draft, id) ?? []);
  const speakers = turns.flatMap((turn) => {
    const agent = findAgent(head, turn.agentId);
    const old = replaced?.find(({ agentId }) => agentId === turn.agentId);
    const asked = old ? privacyOf(old) : privacyFor(head, job);
    const hasTask = !!(summary ?? (old ?? plan)?.phase?.task);
    return agent ? { ...turn, agent, old, privacy: privacyOfTurn(draft, asked, agent, hasTask) } : [];
  });
  const [first] = speakers;
  if (!first) return;

  const aside = job.aside || speakers.every(({ privacy }) => privacy.audience) || undefined;
  if (!job.retries && !summary && !aside) {
    if (speakers.length === 1 && turnFollowsSpeaker(mode) && !plan?.continues) steer(draft, enabling(first.agentId));
    enterRound(draft);
  }
  if (plan?.state !== undefined) head.modeState = plan.state;
  head.fallback = plan?.fallback;
  const groupId = groupIdFor(draft, plan ?? {}, speakers.length);

  const running = speakers.map(({ id, agent, model, old, privacy }): RunningTurn => {
    const phase = phaseFieldsFor(draft, agent.id, old ?? plan ?? {});
    const reply = { ...emptyReply(old?.id ?? id, id, agent), model, summary, ...privacy, ...phase };
    if (old) {
      const { parentId, depth, round, groupId, versions, createdAt } = old;
      updateMessage(draft, old.id, () => ({
        ...reply,
        ...(old.parts && contentOf(partsToResume(old.parts))),
        parentId,
        depth,
        round,
        groupId,
        versions,
        createdAt,
      }));
    } else {
      appendMessage(draft, { ...reply, groupId });
    }
    draft.events.push({ agentId: agent.id, turnId: id, status: 'thinking' });
    return { id, agentId: agent.id, askedId: agent.id, messageIds: [reply.id] };
  });
  // A backend that keeps history still has the replaced reply.
  if (replaced) head.branchId = stamp.id;
  // A cap may have held some of them back.
  const left = replaced?.filter((reply) => speakers.every(({ old }) => old !== reply)).map(({ id }) => id);
  const retries = left?.length ? left : undefined;
  head.job = { ...job, aside, turns: running, retries, continues: plan ? plan.continues : job.continues };
}

/** The replies have been read and paid for, so they go in even where the job or the agent is no longer there. */
function insistOnStart(draft: Draft, edit: TurnEdits['start'], replies: readonly Message[]): void {
  const { head, stamp } = draft;
  const { agents, job } = head;
  if (job?.turns.length) abandonJob(draft, job.owner);
  if (head.job?.id !== edit.jobId) head.job = { id: edit.jobId, owner: stamp.owner, turns: [] };
  head.job = { ...head.job, owner: stamp.owner, ...(replies[0]?.audience && replies.length === 1 && { aside: true }) };

  const standIns = replies
    .filter(({ agentId }) => !findAgent(head, agentId))
    .map(({ agentId, name, color, tint }) => ({ id: agentId, name, color, tint }) as Agent);
  if (standIns.length > 0) head.agents = [...agents, ...standIns];
  start(draft, edit);
  if (standIns.length > 0) head.agents = agents;
  for (const { id, turnId } of [...draft.written]) {
    const ran = replies.find((reply) => reply.turnId === turnId);
    if (ran?.audience || ran?.summary)
      updateMessage(draft, id, (message) => ({ ...message, ...privacyOf(ran), summary: ran.summary }));
  }
}

export const turnKinds: Kinds<TurnEdits> = {
  start: {
    ...REPORT,
    apply: (draft, edit) => (edit.ran ? insistOnStart(draft, edit, edit.ran) : start(draft, edit)),
  },

  finish: {
    ...REPORT,
    isTurnRemains: true,
    apply(draft, report) {
      const { head } = draft;
      const { turnId, status, error, problem, usage, health, repetition, output, requests } = report;
      const claim = claimOf(draft, turnId);
      if (!claim) return;
      const { agentId } = claim.turn;
      writeReplies(draft, report, {
        status,
        error,
        problem,
        repetition,
        output,
        requests,
        usage: usage && shownUsage(usage),
      });
      const replies = [...draft.written];
      const reply = replies.at(-1);
      recordTurn(draft, usage, replies, health);
      draft.events.push({ agentId, turnId, status });

      const job = { ...claim.job, turns: claim.job.turns.filter((turn) => turn !== claim.turn) };
      if (status === 'complete' || (reply && hasAbstained(reply))) {
        const isDue = (id: string): boolean => id !== agentId && id !== claim.turn.askedId;
        job.owed = job.owed?.filter(isDue);
        job.directed = job.directed?.filter(isDue);
        if (!reply?.summary && !job.aside) countTurn(draft, agentId);
        const run = unendedRun(head);
        if (run) head.run = { ...run, turns: run.turns + 1 };
      } else if (findAgent(head, agentId)) job.fault ??= status;

      head.job = job;
      if (job.turns.length > 0) return;
      if (job.fault || !reply) haltJob(draft, job.fault ?? 'error');
      else afterBatch(draft, job, reply);
    },
  },

  'end-job': {
    ...REPORT,
    isTurnRemains: true,
    apply(draft, { jobId, reason }) {
      const { job } = draft.head;
      if (job?.id !== jobId || job.turns.length > 0) return;
      if (reason === 'error') return haltJob(draft, reason);
      if (reason === 'floor-returned') draft.head.handedBack = true;
      endRun(draft, reason);
      closeJob(draft);
    },
  },
};
