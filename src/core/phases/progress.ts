/** How far a procedure has come, read from the thread. */
import { isPublic } from '../actor.js';
import type { DataPart, Message } from '../types/index.js';
import type { Procedure } from './types.js';

export type PhaseFields = Pick<Message, 'procedure' | 'phase'>;

/** A phase that is over, as its mode is told of it. */
export interface PastPhase {
  name?: string;
  /** Everyone who was asked, also where no reply is left. */
  askedIds: readonly string[];
  /** Failed and stopped ones included. */
  replies: readonly Message[];
}

/** The last public message, if its procedure has more to come. */
export function openEnd(thread: readonly Message[]): Message | undefined {
  const last = thread.findLast(isPublic);
  const hasMore = last?.role === 'user' || last?.phase?.continues || last?.phase?.restIds;
  return hasMore && last?.procedure ? last : undefined;
}

export function messagesOf({ start }: Procedure, thread: readonly Message[]): Message[] {
  const from = thread.findLastIndex(({ depth }) => depth < start) + 1;
  return thread.slice(from).filter((message) => message.procedure?.start === start && isPublic(message));
}

/** Oldest first. One whose replies have all been deleted is left out. */
export function phasesOf(procedure: Procedure, thread: readonly Message[]): PastPhase[] {
  const phases = new Map<number, Message[]>();
  for (const message of messagesOf(procedure, thread)) {
    if (!message.phase) continue;
    const replies = phases.get(message.phase.index) ?? [];
    phases.set(message.phase.index, replies);
    replies.push(message);
  }
  return [...phases.values()].map((replies) => {
    const { name, askedIds = replies.map(({ agentId = '' }) => agentId) } = replies[0]?.phase ?? {};
    return { name, askedIds, replies };
  });
}

export function isSamePhase(first: PhaseFields, second: PhaseFields | undefined): boolean {
  return (
    !!first.phase && first.phase.index === second?.phase?.index && first.procedure?.start === second.procedure?.start
  );
}

/** A reply and the others of its phase, in a thread that holds it. */
export function repliesInPhaseOf(reply: Message, thread: readonly Message[]): Message[] {
  const at = thread.findLastIndex(({ id }) => id === reply.id);
  const isBeside = (other: Message | undefined): boolean => !!other?.deleted || isSamePhase(reply, other);
  let [from, to] = [at, at + 1];
  while (isBeside(thread[from - 1])) from -= 1;
  while (isBeside(thread[to])) to += 1;
  return thread.slice(from, to).filter(({ deleted }) => !deleted);
}

/** A limit of the server, or code that did not arrive. Neither is the agent's doing, and a retry may get past it. */
const HOLD_UP = /^(server-\w+-(budget|turns)|code-not-loaded)$/;

/** Whether this reply has failed in a phase that goes on without it. */
export function hasAbstained({ status, phase, problem }: Message): boolean {
  return status === 'error' && !!phase?.mayAbstain && !HOLD_UP.test(problem?.code ?? '');
}

/** The part in which a procedure ended, if this is its message. No agent's reply can pass for one. */
export function resultIn(message: Message | undefined): DataPart | undefined {
  const isResult = message?.role === 'agent' && message.procedure && !message.agentId;
  return isResult ? message.parts?.find((part) => part.type === 'data') : undefined;
}

/** The result that the person's latest message follows directly. */
export function resultJustAnswered(thread: readonly Message[]): DataPart | undefined {
  const [before, last] = thread.slice(-10).filter(isPublic).slice(-2);
  return last?.role === 'user' ? resultIn(before) : undefined;
}
