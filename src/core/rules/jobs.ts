/** How turns are asked for. */
import { idsOf } from '../by-id.js';
import { areBesidePhases, haltedReplies, nextSpeakers } from '../floor.js';
import { isTakenOver } from '../handovers.js';
import { firstEnabled } from '../order.js';
import { openEnd } from '../phases/progress.js';
import type { Draft } from '../state.js';
import type { Head, Job, Message, Rotation, RunningTurn } from '../types/index.js';
import { nextAddressee } from '../whispers.js';

export function rotationOf({ round, last, agents, modeState }: Head): Rotation {
  return { round, last, modeState, nextId: firstEnabled(agents)?.id };
}

export function updateTurns({ head }: Draft, update: (turn: RunningTurn) => RunningTurn): void {
  head.job &&= { ...head.job, turns: head.job.turns.map(update) };
}

/** A new request takes the place of one that was halted. A whisper is only an aside to halted phases. */
export function forgetHalt({ head, thread }: Draft, audience?: readonly string[]): void {
  if (!(audience && head.stalled?.continues && openEnd(thread))) head.stalled = undefined;
}

/** Asks for turns, if anyone can take them. Tells whether so. */
export function openJob(draft: Draft, fields: Partial<Job> = {}): boolean {
  const { head, mode, stamp } = draft;
  if (isTakenOver(head)) return false;
  const job = { id: stamp.id, owner: stamp.owner, ...fields, turns: [] };
  const isPlanned = job.continues && !job.directed;
  if (!isPlanned && nextSpeakers({ ...head, job }, mode).length === 0) return false;
  if (job.id === stamp.id) head.notice = undefined;
  head.job = job;
  head.handedBack = undefined;
  forgetHalt(draft, job.audience);
  return true;
}

/** Has replies that did not complete written again, and then goes on with what their job had left to do. */
export function openRetry(draft: Draft, replies: readonly Message[], id = draft.stamp.id): boolean {
  const { audience, personId } = replies[0] ?? {};
  const left: Partial<Job> | undefined = areBesidePhases(draft.head, replies)
    ? { audience, personId, aside: true }
    : draft.head.stalled;
  const { directed = [], ...rest } = left ?? {};
  const speakers = new Set([...replies.map((reply) => reply.agentId ?? ''), ...directed]);
  return openJob(draft, {
    ...rest,
    id,
    directed: [...speakers],
    retries: idsOf(replies),
    summary: replies[0]?.summary,
  });
}

/** Takes up a procedure where it was halted, if one was. Tells whether so. */
export function resumePhases(draft: Draft, id: string): boolean {
  const { continues, aside } = draft.head.stalled ?? {};
  const unfinished = haltedReplies(draft);
  if (unfinished.some(({ phase }) => phase)) return openRetry(draft, unfinished, id);
  return !!continues && unfinished.length === 0 && openJob(draft, { id, continues, aside });
}

/** Asks for one more turn: by whoever is next, or for a private request by the next of its audience. */
export function openNextTurn(
  draft: Draft,
  { id, audience, personId }: Pick<Job, 'id' | 'audience' | 'personId'>,
): boolean {
  if (!audience) return resumePhases(draft, id) || openJob(draft, { id });
  const { head } = draft;
  const picked = head.agents.find((agent) => head.picked && agent.enabled && audience.includes(agent.id));
  // A private turn does not use up a pick, so in a run the same agent would speak for ever.
  const speakerId = (id === head.run?.id ? undefined : picked?.id) ?? nextAddressee(draft, audience);
  return openJob(draft, { id, audience, personId, aside: true, directed: speakerId ? [speakerId] : [] });
}

/** Goes on with what is left of a job, if anything. Tells whether so. */
export function continueJob(draft: Draft, { id, owed, directed, continues, aside, retries }: Partial<Job>): boolean {
  const { head, mode, stamp } = draft;
  id ??= stamp.id;
  if (retries && directed?.length) return openJob(draft, { id, directed, retries, continues, aside });
  if (continues) return openJob(draft, { id, continues, aside });
  if (directed?.length) return openJob(draft, { id, directed, aside });

  const left = idsOf(head.agents.filter((agent) => !agent.muted && owed?.includes(agent.id)));
  const [next] = nextSpeakers({ ...head, job: undefined }, mode);
  if (left.length === 0 || !next || mode.parallel) return false;
  const isInOrder = head.picked || left.includes(next);
  return openJob(draft, { id, owed: left, directed: isInOrder ? undefined : left.slice(0, 1) });
}
