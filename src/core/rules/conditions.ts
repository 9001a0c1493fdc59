/** Checks that several kinds of change share. Each gives the reason for a refusal, or nothing. */
import { isHiddenFrom, type Actor, type Right } from '../actor.js';
import type { Control } from '../adapter.js';
import { MAX_MESSAGE_LENGTH } from '../limits.js';
import type { Failure } from '../problem.js';
import { problems } from '../problems.js';
import { findAgent } from '../state.js';
import type { Message } from '../types/index.js';
import type { Situation, Surroundings } from './kind.js';

export type Verdict = Failure | undefined;
type Code = keyof typeof problems.wordings;

export function refuseIf(condition: unknown, ...[code, values]: Parameters<typeof problems.failure>): Verdict {
  return condition ? problems.failure(code, values) : undefined;
}

export function checkEach<Item>(items: readonly Item[] | undefined, checkOne: (item: Item) => Verdict): Verdict {
  return items?.map(checkOne).find(Boolean);
}

export function checkCount(code: Code, count: number, limit: number): Verdict {
  return refuseIf(count > limit, code, { count, limit });
}

export function checkLength(text: string): Verdict {
  return checkCount('message-too-long', text.length, MAX_MESSAGE_LENGTH);
}

export function checkRight(actor: Actor, right: Right): Verdict {
  return refuseIf(!actor[right], `needs-right-${right}`);
}

/** The reason is in the backend's own words. */
export function checkControl({ restrictions }: Surroundings, control: Control): Verdict {
  const error = restrictions[control];
  return error ? { error } : undefined;
}

export function checkAgent({ head }: Situation, { agentId: id }: { agentId?: string }): Verdict {
  return refuseIf(id !== undefined && !findAgent(head, id), 'agent-unknown', { id: id ?? '' });
}

export function checkVisible({ actor }: Situation, item: Pick<Message, 'audience' | 'personId'> | undefined): Verdict {
  return refuseIf(item && isHiddenFrom(actor, item), 'not-your-whisper');
}

export function isOwn({ actor }: Situation, { personId }: Pick<Message, 'personId'>): boolean {
  return actor.id === undefined || personId === actor.id;
}

/** Whether a request for these agents alone can be kept private, and would be answered. */
export function checkAudience(situation: Situation, to: readonly string[] | undefined): Verdict {
  const checkAddressee = (id: string): Verdict => {
    const agent = findAgent(situation.head, id);
    if (!agent) return problems.failure('whisper-addressee-gone', { id });
    return refuseIf(situation.sharesThread(agent), 'whisper-not-private', { name: agent.name });
  };
  return (
    refuseIf(to?.length === 0, 'whisper-to-nobody') ??
    refuseIf(to && situation.isTakenOver, 'whisper-taken-over') ??
    checkEach(to, checkAddressee)
  );
}

/** A reply that is written again keeps its audience, so a private request cannot be for a public one. */
export function checkRewrite(situation: Situation, reply: Message | undefined, to?: readonly string[]): Verdict {
  return checkVisible(situation, reply) ?? refuseIf(to && reply && !reply.audience, 'reply-public');
}
