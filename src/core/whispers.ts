/** Who may hear what, and who speaks in private. */
import { findAgent, type State } from './state.js';
import type { Agent, Head, Message } from './types/index.js';

export type Privacy = Pick<Message, 'audience' | 'personId' | 'joins'>;

/** An agent that has taken the id of a removed one does not hear what was whispered to that one. */
export function hears(agent: Partial<Pick<Agent, 'id' | 'joined'>>, { audience, joins = 0 }: Privacy): boolean {
  return !audience || (audience.some((id) => id === agent.id) && (agent.joined ?? 0) <= joins);
}

/** For a message that is written now. */
export function privacyFor({ joins }: Head, { audience, personId }: Privacy): Privacy {
  return audience ? { audience, personId, joins } : { personId };
}

/** For a message that takes the place of another, or goes on from it. */
export function privacyOf({ audience, personId, joins }: Privacy): Privacy {
  return { audience, personId, joins };
}

/** A whisper that this agent has yet to answer. Whatever it says next is that answer, unless the person has moved on. */
export function unansweredWhisper(thread: readonly Message[], agent: Agent): Message | undefined {
  const latest = thread.findLast((message) => {
    if (message.deleted || message.excluded) return false;
    if (message.role === 'user') return hears(agent, message);
    return message.agentId === agent.id && message.status === 'complete' && !message.summary;
  });
  return latest?.role === 'user' && latest.audience ? latest : undefined;
}

/** The addressees take turns among themselves, in the order in which they were named. */
export function nextAddressee({ head, thread }: State, to: readonly string[]): string | undefined {
  const present = to.filter((id) => findAgent(head, id));
  const last = thread.findLast(({ status, deleted }) => status === 'complete' && !deleted);
  const seat = last?.audience ? present.indexOf(last.agentId ?? '') : -1;
  return present[(seat + 1) % present.length];
}
