/** What one person may see of a conversation. Nothing reaches a client but through here. */
import type { Agent, Control, Head, Message, Part, Restrictions } from '../../core/index.js';
import type { Person } from '../access/people.js';
import { statsFor } from './whisper-stats.js';

export const WITHHELD = '(The instructions stay on the server.)';

export interface Viewer {
  person: Person;
  shareInstructions?: boolean;
}

export function isHiddenFrom(
  { id }: Pick<Person, 'id'>,
  { audience, personId }: Pick<Message, 'audience' | 'personId'>,
): boolean {
  return !!audience && personId !== id;
}

/** Whether these are the config's instructions, and not ones that a person wrote. */
export function hasAuthorsInstructions({ seed }: Head, { id, instructions }: Agent): boolean {
  return seed.agents.some((agent) => agent.id === id && agent.instructions === instructions);
}

export function projectParts(parts: readonly Part[]): Part[] {
  return parts.map((part) => ('echo' in part ? { ...part, echo: undefined } : part));
}

export function projectMessage(message: Message, { person, shareInstructions }: Viewer): Message {
  const { id, role, round, parentId, depth, groupId, rotation, briefing, parts } = message;
  if (isHiddenFrom(person, message)) {
    const place = { id, role, round, parentId, depth, groupId, rotation };
    return { ...place, name: '', text: '', status: 'complete', deleted: true };
  }
  return {
    ...message,
    parts: parts && projectParts(parts),
    briefing: briefing && !shareInstructions ? { ...briefing, instructions: WITHHELD } : briefing,
  };
}

export function projectHead(head: Head, { person, shareInstructions }: Viewer): Head {
  const agents = head.agents.map((agent) => {
    const { endpoint, backend, ...shown } = agent;
    return !shareInstructions && hasAuthorsInstructions(head, agent) ? { ...shown, instructions: '' } : shown;
  });
  return {
    ...head,
    agents,
    seed: { agents: [] },
    backendState: {},
    stats: statsFor(head, person.id),
    whisperStats: undefined,
    waiting: head.waiting.filter(({ to, personId }) => !to || personId === person.id),
    // The place of another person's whisper looks like that of a deleted message.
    hasDeleted: true,
  };
}

const SPEAKING: readonly Control[] = ['messages', 'turn-order', 'retry', 'past', 'summary'];

/** The backends' restrictions and the person's, so that the page disables what would be refused. */
export function projectRestrictions(ofBackends: Restrictions, { speak, manage }: Person): Restrictions {
  return {
    ...ofBackends,
    ...(!manage && { roster: 'You may not change the agents of this conversation.' }),
    ...(!speak && Object.fromEntries(SPEAKING.map((control) => [control, 'You may only read this conversation.']))),
  };
}
