import { problems } from './problems.js';
import type { Part, ToolPart } from './types/index.js';

/** The codes of calls that were never started. */
const NOT_RUN = ['tool-turn-ended', 'tool-arguments-cut-off', 'tool-limit'];

function isOpen({ state }: ToolPart): boolean {
  return state === 'input' || state === 'running' || state === 'approval';
}

/** Whether the call was made or refused, or may have been made. The agent must not forget such a call. */
export function hasRun(call: ToolPart): boolean {
  return !isOpen(call) && !NOT_RUN.includes(call.problem?.code ?? '');
}

/** Once its turn is over, a call that has not ended never will. One that was running may still have had its effect. */
export function withCallsEnded(parts: readonly Part[]): Part[] {
  return parts.map((part) => {
    if (part.type !== 'tool' || !isOpen(part)) return part;
    const { form, ...call } = part;
    const wasAtWork = call.state === 'running' || (form && !call.approvalId);
    return { ...call, state: 'failed', ...problems.failure(wasAtWork ? 'tool-outcome-unknown' : 'tool-turn-ended') };
  });
}

/** What a retry goes on from: everything up to the last call that ran, and the sources. A backend's request for approval has lapsed. */
export function partsToResume(parts: readonly Part[]): Part[] {
  const isQuestion = (part: Part): boolean => part.type === 'tool' && part.id === part.approvalId;
  const own = parts.filter((part) => !isQuestion(part));
  const end = own.findLastIndex((part) => part.type === 'tool' && hasRun(part)) + 1;
  const cited = own.slice(end).filter(({ type }) => end > 0 && type === 'source');
  const kept = [...own.slice(0, end), ...cited];
  // A request that left no call here no longer counts.
  const steps = [...new Set(kept.flatMap((part) => (part.type === 'tool' ? (part.step ?? 0) : [])))];
  return kept.map((part) =>
    part.type === 'tool' ? { ...part, approvalId: undefined, step: steps.indexOf(part.step ?? 0) || undefined } : part,
  );
}
