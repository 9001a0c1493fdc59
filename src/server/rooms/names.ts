import { foldName } from '../../core/index.js';
import type { Person } from '../access/index.js';
import { problems } from '../problems.js';
import type { Room } from './room.js';

const MAX_NAMESAKES = 1000;

/** A name that a person chose is theirs only if no agent or other person here has it. Else it gets a number. */
export async function ownName(
  { key, conversation, services }: Room,
  { id, name, isNameVouched }: Person,
): Promise<string> {
  const fold = (text: string): string => foldName(text.normalize('NFKC').replace(/[\u200c\u200d]/g, ''));
  const agentNames = conversation.head.agents.map((agent) => fold(agent.name));
  for (let copy = 1; copy <= MAX_NAMESAKES; copy++) {
    const wanted = copy > 1 ? `${name} ${copy}` : name;
    const hasUsed = conversation.state.thread.some(
      (message) => message.personId === id && message.role === 'user' && message.name === wanted,
    );
    const isFree =
      !agentNames.includes(fold(wanted)) &&
      (hasUsed || (await services.storage.people.claimName(key, fold(wanted), id)));
    if (isFree || isNameVouched) return wanted;
  }
  throw problems.error('server-name-crowded', { name });
}
