import { isPublic } from './actor.js';
import { idsOf } from './by-id.js';
import { processAgentIntent } from './intent.js';
import { modeContextOf, type ChatModeHandler, type ChatModeIntent, type RunProgress } from './modes/mode.js';
import { firstEnabled, successorOf, unmutedOf } from './order.js';
import { hasAbstained } from './phases/progress.js';
import { turnsLeft } from './run-length.js';
import { findAgent, unendedRun, type Draft, type State } from './state.js';
import type { Agent, Head, Message } from './types/index.js';
import { hears } from './whispers.js';

/** Who would answer now, before a mode's `planTurn` has its say. */
export function nextSpeakers(head: Head, mode: ChatModeHandler): string[] {
  const { agents, job, picked } = head;
  if (job?.directed) {
    const present = job.directed.filter((id) => findAgent(head, id));
    return mode.parallel || job.retries ? present : present.slice(0, 1);
  }
  if (mode.allTakePart) return idsOf(unmutedOf(agents));
  if (mode.parallel) return idsOf(agents.filter((agent) => agent.enabled && !agent.muted));
  const enabled = firstEnabled(agents);
  if (enabled && (picked || !enabled.muted)) return [enabled.id];
  const standIn = (enabled ?? mode.planTurn) && successorOf(agents, enabled?.id ?? '');
  return standIn ? [standIn.id] : [];
}

function isRoundOver(head: Head, mode: ChatModeHandler): boolean {
  const { agents, job, stalled, last } = head;
  if (!last || (job?.turns.length && !job.aside) || ((job ?? stalled)?.continues && !(job ?? stalled)?.aside))
    return false;
  if (mode.endsRound) return mode.endsRound(agents, { ...modeContextOf(head, mode), last });
  return !!mode.parallel || last.turns >= unmutedOf(agents).length;
}

/** The round of the next message. Until that is written, picking another speaker may still change it. */
export function currentRound(head: Head, mode: ChatModeHandler): number {
  return head.round + Number(isRoundOver(head, mode));
}

/** Settles the round, for a message that is about to be written. */
export function enterRound({ head, mode }: Draft): void {
  if (!isRoundOver(head, mode)) return;
  head.round += 1;
  head.last = undefined;
}

export function countTurn({ head }: Draft, agentId: string | undefined): void {
  const agent = findAgent(head, agentId);
  if (!agent) return;
  const { id, displayOrder, addedAt } = agent;
  head.last = { id, displayOrder, addedAt, turns: (head.last?.turns ?? 0) + 1 };
}

/** Applies an intent that no person asked for. */
export function steer({ head, mode }: Draft, intent: ChatModeIntent): void {
  const agents = processAgentIntent(head.agents, intent, mode);
  if (agents !== head.agents) head.picked = false;
  head.agents = agents;
}

/** Applies the person's choice, which the end of a running turn then leaves alone. */
export function pick({ head, mode }: Draft, intent: ChatModeIntent): void {
  if (mode.allTakePart) return;
  const agents = processAgentIntent(head.agents, intent, mode);
  // Picking the agent that has the turn anyway is a choice too, which a mode or the end of its reply must not undo.
  const confirms = !mode.parallel && agents.some(({ id }) => intent.toEnable.includes(id));
  if (agents === head.agents && !confirms) return;
  head.agents = agents;
  head.picked = !mode.parallel && agents.some((agent) => agent.enabled);
  if (head.job?.turns.length) head.job = { ...head.job, overridden: true };
}

function runProgress(head: Head): RunProgress | undefined {
  const { agents, round, last } = head;
  const run = unendedRun(head);
  if (!run || run.audience) return undefined;
  const roundsLeft = run.firstRound + (run.caps.rounds ?? Infinity) - round;
  const inRounds = roundsLeft * Math.max(1, unmutedOf(agents).length) - (last?.turns ?? 0);
  return { turnsTaken: run.turns, turnsLeft: Math.min(turnsLeft(run), inRounds) };
}

/** Who the mode would enable after this reply, or after a skipped turn. */
function progressionAfter({ head, thread, mode }: Draft, reply?: Message): ChatModeIntent {
  const count = 2 * head.agents.length;
  const said = thread.slice(-2 * count).filter((message) => isPublic(message) && message.status === 'complete');
  const replies = said.slice(said.findLastIndex(({ role }) => role === 'user') + 1).slice(-count);
  const speakerIds = replies.flatMap(({ agentId }) => agentId ?? []);
  return mode.handleConversationProgression(head.agents, {
    ...modeContextOf(head, mode),
    reply,
    speakerIds,
    run: runProgress(head),
  });
}

export function passTurn(draft: Draft, reply?: Message): void {
  const { head } = draft;
  steer(draft, progressionAfter(draft, reply));
  head.picked = false;
}

/** The last message, with those that were written at the same time. */
export function lastBatch({ thread }: Pick<State, 'thread'>): readonly Message[] {
  const last = thread.at(-1);
  const before = thread.findLastIndex(
    (message) => message !== last && (!last?.groupId || message.groupId !== last.groupId),
  );
  return thread.slice(before + 1);
}

function unfinishedAtEnd({ head, thread }: State): Message[] {
  if (!head.stalled || head.job) return [];
  return lastBatch({ thread }).filter((reply) => {
    const agent = findAgent(head, reply.agentId);
    const isGivenUp = reply.deleted || hasAbstained(reply) || head.stalled?.skipped?.includes(reply.id);
    return reply.status !== 'complete' && !isGivenUp && agent && hears(agent, reply);
  });
}

/** The replies at which a request was halted. Whispers may follow a halted phase. */
export function haltedReplies({ head, thread }: State): Message[] {
  const halted = head.stalled?.continues ? thread.slice(0, thread.findLastIndex(isPublic) + 1) : thread;
  return unfinishedAtEnd({ head, thread: halted });
}

/** The replies that Retry would write again. The answer to a whisper comes before the phase that it follows. */
export function unfinishedReplies(state: State): Message[] {
  const latest = unfinishedAtEnd(state);
  return latest.length > 0 ? latest : haltedReplies(state);
}

/** Whether these replies answer a whisper that came between two phases. */
export function areBesidePhases({ stalled }: Head, [first]: readonly Message[]): boolean {
  return !!stalled?.continues && !!first?.audience && !first.phase;
}

/** Whether speaking makes an agent the enabled one. It does not where several are, or where that one is the chair. */
export function turnFollowsSpeaker({ parallel, chaired, allTakePart }: ChatModeHandler): boolean {
  return !parallel && !chaired && !allTakePart;
}

/** Whether the agent is shown as enabled. Where the mode chooses, the enabled agent is only its fallback. */
export function isChosen(
  { enabled }: Agent,
  { picked }: Pick<Head, 'picked'>,
  mode: Partial<ChatModeHandler>,
): boolean {
  return enabled && !mode.allTakePart && (picked || !mode.planTurn || !!mode.chaired || !!mode.parallel);
}
