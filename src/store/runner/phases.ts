/** From a mode's plan to the phase that its replies are given. */
import {
  copyAsJson,
  findAgent,
  modeContextOf,
  openEnd,
  type Message,
  type Phase,
  type PhaseFields,
  type PhasePlan,
  type Procedure,
} from '../../core/index.js';
import type { Conversation } from '../conversation.js';
import { tryLoadingFrom } from './past.js';

/** Where a request stands. */
export interface Progress {
  procedure: Procedure;
  /** Its latest message, unless it has only just begun. */
  end?: Message;
}

export async function readProgress(conversation: Conversation): Promise<Progress> {
  const { head, state, mode } = conversation;
  const end = head.job?.continues ? openEnd(state.thread) : undefined;
  if (!end?.procedure)
    return { procedure: { mode: mode.name, settings: modeContextOf(head, mode).settings, start: head.length } };
  await tryLoadingFrom(conversation, end.procedure.start);
  return { procedure: end.procedure, end };
}

export function nextIndex({ end }: Progress): number {
  return (end?.phase?.index ?? -1) + 1;
}

/** The latest phase, if some of its speakers have yet to start, and can. */
export function unfinishedPhase(
  { head }: Conversation,
  { end }: Progress,
): { phase: Phase; speakers: string[] } | undefined {
  const speakers = end?.phase?.restIds?.filter((id) => findAgent(head, id)?.muted === false);
  if (!end?.phase || !speakers?.length) return undefined;
  const { answers, spent, restIds, ...phase } = end.phase;
  return { phase, speakers };
}

/** A plan that only names speakers is no phase. */
export function phaseOf(plan: PhasePlan, progress: Progress, speakers: readonly string[]): Phase | undefined {
  const { name, heading, folded, task, output, sees, hidesOwn, inOrder, mayAbstain, sides, continues } = plan;
  const asked = { name, heading, folded, task, output, sees, hidesOwn, inOrder, mayAbstain, sides, continues };
  if (!progress.end && !Object.values(asked).some(Boolean)) return undefined;
  // The copy has no undefined fields, and nothing that the mode could change later.
  return copyAsJson({ ...asked, index: nextIndex(progress), askedIds: mayAbstain ? speakers : undefined });
}

/** Starts as many speakers as the phase and the `room` allow. The others are noted in the phase, and follow. */
export function batchOf(
  { procedure }: Progress,
  phase: Phase | undefined,
  due: readonly string[],
  room: number,
): PhaseFields & { speakers: readonly string[] } {
  const speakers = due.slice(0, phase?.inOrder ? 1 : room);
  const restIds = due.slice(speakers.length);
  return phase ? { speakers, procedure, phase: { ...phase, ...(restIds.length > 0 && { restIds }) } } : { speakers };
}
