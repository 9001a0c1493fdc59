import { idsOf } from '../by-id.js';
import { areBesidePhases, enterRound, haltedReplies, nextSpeakers, pick, turnFollowsSpeaker } from '../floor.js';
import { isTakenOver } from '../handovers.js';
import { enabling } from '../intent.js';
import { mentionedIds } from '../mentions.js';
import { firstEnabled, unmutedOf } from '../order.js';
import { openEnd } from '../phases/progress.js';
import { appendMessage, findAgent, unendedRun, updateMessage, type Draft } from '../state.js';
import { withCallsEnded } from '../tool-calls.js';
import type { Head, Job, Message, Post, Rotation, RunEndReason, RunningTurn, WaitingMessage } from '../types/index.js';
import { hears, nextAddressee, privacyFor } from '../whispers.js';

export function rotationOf({ round, last, agents, modeState }: Head): Rotation {
  return { round, last, modeState, nextId: firstEnabled(agents)?.id };
}

export function updateTurns({ head }: Draft, update: (turn: RunningTurn) => RunningTurn): void {
  head.job &&= { ...head.job, turns: head.job.turns.map(update) };
}

export function endRun({ head }: Draft, reason: RunEndReason): void {
  const run = unendedRun(head);
  if (run) head.run = { ...run, status: 'ended', reason };
}

/** A new request takes the place of one that was halted. A whisper is only an aside to halted phases. */
function forgetHalt({ head, thread }: Draft, audience?: readonly string[]): void {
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

/** The note on how the last run ended goes once the person moves on. */
export function forgetEndedRun({ head }: Draft): void {
  if (head.run?.status === 'ended') head.run = undefined;
}

/** An addressee that has been removed, also where another agent has taken its id since. */
export function goneAddressee(head: Head, { to, joins = Infinity }: Pick<Post, 'to' | 'joins'>): string | undefined {
  return to?.find((id) => {
    const agent = findAgent(head, id);
    return !agent || !hears(agent, { audience: to, joins });
  });
}

export function hasAllAddressees(head: Head, message: Pick<Post, 'to' | 'joins'>): boolean {
  return goneAddressee(head, message) === undefined;
}

/** Puts a person's message into the thread and asks for its answers. */
export function post(draft: Draft, posted: Post, extra?: Pick<Message, 'versions'>): void {
  const { head, mode } = draft;
  const { id, text, name, personId, byStaff, files, to, wholeRound, summarizerId, decision } = posted;
  if (summarizerId) {
    const privacy = to && { audience: [...new Set([...to, summarizerId])], personId };
    return void openJob(draft, { id, directed: [summarizerId], summary: true, aside: true, ...privacy });
  }
  const mentioned = decision ? [] : to ? to.slice(0, 1) : mentionedIds(text, head.agents);
  const [first] = mentioned;
  const aside = !!to || (!!first && !!unendedRun(head)) || (decision && mode.name !== 'decide') || undefined;
  // An edit may take the mention out again.
  const { nextId } = rotationOf(head);
  forgetHalt(draft, to);
  if (!aside) {
    if (first && turnFollowsSpeaker(mode)) pick(draft, enabling(first));
    enterRound(draft);
  }
  const parts = files?.length ? [...files, { type: 'text' as const, text }] : undefined;
  const rotation = { ...rotationOf(head), nextId };
  appendMessage(draft, {
    id,
    role: 'user',
    name,
    ...(byStaff && { byStaff }),
    ...privacyFor(head, { audience: to, personId }),
    text,
    parts,
    status: 'complete',
    rotation,
    ...(decision && { procedure: { mode: 'decide', settings: decision, start: head.length } }),
    ...extra,
  });
  if (decision) return void openJob(draft, { id, aside, continues: true });

  const owed =
    wholeRound && !mode.parallel && !mode.planTurn && !mode.transfers ? idsOf(unmutedOf(head.agents)) : undefined;
  openJob(draft, first ? { id, directed: mentioned, aside, ...(to && { audience: to, personId }) } : { id, owed });
}

export function holdWaiting({ head }: Draft, isHeld: (message: WaitingMessage) => boolean): void {
  if (!head.waiting.some(isHeld)) return;
  head.waiting = head.waiting.map((message) => (isHeld(message) ? { ...message, waitsFor: 'person' } : message));
}

export function removeWaiting({ head }: Draft, id: string): WaitingMessage | undefined {
  const found = head.waiting.find((message) => message.id === id);
  if (found) head.waiting = head.waiting.filter((message) => message !== found);
  return found;
}

function waitsForTurn({ waitsFor }: WaitingMessage): boolean {
  return waitsFor === 'turn';
}

/** Whether a message waits that the rest of a round gives way to. A whisper or a summary does not cut a round short. */
export function hasWaitingMessage(head: Head): boolean {
  return head.waiting.some((message) => waitsForTurn(message) && !message.to && !message.summarizerId);
}

/** Ends the job after a good turn: a waiting message goes in, or else a run goes on. */
export function closeJob(draft: Draft): void {
  const { head } = draft;
  head.job = undefined;
  holdWaiting(draft, (message) => waitsForTurn(message) && !hasAllAddressees(head, message));
  for (const message of head.waiting.filter(waitsForTurn)) {
    removeWaiting(draft, message.id);
    post(draft, message);
    if (head.job) return;
  }
  if (head.run?.status === 'running' && !openNextTurn(draft, head.run)) endRun(draft, 'nobody');
}

/** Ends the job after a stop or a failure. Nothing more happens until the person says so. */
export function haltJob(draft: Draft, reason: RunEndReason): void {
  const { head } = draft;
  if (isTakenOver(head)) {
    // Nothing is left to retry, and the messages that wait are now for staff to read.
    endRun(draft, reason);
    return closeJob(draft);
  }
  const { owed, directed, continues, aside, skipped, audience } = head.job ?? {};
  // A private reply keeps its own audience for a retry. Nobody who was asked in private is left due in public.
  if (!audience) head.stalled = { owed, directed, continues, aside, skipped };
  else if (!head.stalled?.continues) head.stalled = {};
  head.job = undefined;
  holdWaiting(draft, waitsForTurn);
  endRun(draft, reason);
}

/** Ends the run, and has the turns of this job stop. Their owner reports how far they got. */
export function stopJob(draft: Draft, jobId: string | undefined): void {
  const { job } = draft.head;
  endRun(draft, 'stopped');
  if (!job || job.id !== jobId) return;
  if (job.turns.length === 0) return haltJob(draft, 'stopped');
  draft.head.job = { ...job, fault: 'stopped', turns: job.turns.map((turn) => ({ ...turn, stopping: true })) };
}

/** The store `ownerId` is gone, and its turns with it. */
export function abandonJob(draft: Draft, ownerId: string): void {
  const { job } = draft.head;
  holdWaiting(draft, ({ owner, waitsFor }) => owner === ownerId && waitsFor === 'network');
  if (job?.owner !== ownerId) return;
  for (const { id, agentId, messageIds } of job.turns) {
    for (const messageId of messageIds) {
      const status = messageId === messageIds.at(-1) ? 'interrupted' : 'complete';
      updateMessage(draft, messageId, (message) => ({
        ...message,
        status,
        parts: message.parts && withCallsEnded(message.parts),
      }));
    }
    draft.events.push({ agentId, turnId: id, status: 'stopped' });
  }
  haltJob(draft, 'interrupted');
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
