import { processAgentIntent } from './intent.js';
import type { ChatModeHandler, ChatModeIntent } from './modes/mode.js';
import { idsOf, successorOf } from './order.js';
import { findAgent, type Draft, type State } from './state.js';
import type { Head, Message } from './types.js';

/** Who would answer now, before a mode's `planTurn` has its say. */
export function nextSpeakers(head: Head, mode: ChatModeHandler): string[] {
  const { agents, job, picked } = head;
  if (job?.directed) {
    const present = job.directed.filter((id) => findAgent(head, id));
    return mode.parallel || job.retries ? present : present.slice(0, 1);
  }
  if (mode.parallel) return idsOf(agents.filter((agent) => agent.enabled && !agent.muted));
  const enabled = agents.find((agent) => agent.enabled);
  if (enabled && (picked || !enabled.muted)) return [enabled.id];
  const standIn = (enabled ?? mode.planTurn) && successorOf(agents, enabled?.id ?? '');
  return standIn ? [standIn.id] : [];
}

function isRoundOver({ agents, job, stalled, last, modeState }: Head, mode: ChatModeHandler): boolean {
  if (!last || job?.turns.length || (job ?? stalled)?.continues) return false;
  if (mode.endsRound) return mode.endsRound(agents, { last, state: modeState });
  return !!mode.parallel || last.turns >= agents.filter((agent) => !agent.muted).length;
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
  const agents = processAgentIntent(head.agents, intent, mode);
  if (agents === head.agents) return;
  head.agents = agents;
  head.picked = !mode.parallel && agents.some((agent) => agent.enabled);
  if (head.job?.turns.length) head.job = { ...head.job, overridden: true };
}

export function passTurn(draft: Draft, reply?: Message): void {
  const { head, mode } = draft;
  steer(draft, mode.handleConversationProgression(head.agents, { reply, state: head.modeState }));
  head.picked = false;
}

/** The last message, with those that were written at the same time. */
function lastBatch({ thread }: State): readonly Message[] {
  const last = thread.at(-1);
  const before = thread.findLastIndex(
    (message) => message !== last && (!last?.groupId || message.groupId !== last.groupId),
  );
  return thread.slice(before + 1);
}

/** The replies that Retry would write again. */
export function unfinishedReplies(state: State): Message[] {
  const { head } = state;
  if (!head.stalled || head.job) return [];
  return lastBatch(state).filter(
    ({ status, deleted, agentId }) => status !== 'complete' && !deleted && findAgent(head, agentId),
  );
}
