/** Calls for a person, by an agent or by the customer. */
import { openHandover, throwIfRefused, type Failure, type Tool } from '../../core/index.js';
import { staffIdOf } from '../access/index.js';
import type { Conversation } from '../../store/index.js';
import type { Telemetry } from '../operations/index.js';

/** What a call needs of its room. */
interface Place {
  key: string;
  conversation: Conversation;
  services: Telemetry;
}

/** Tells the host, unless `call` was made where someone had been called or had come already. */
export async function reportingCall<Result>(
  { key, conversation, services }: Place,
  caller: { personId?: string; agentId?: string },
  call: () => Promise<Result>,
): Promise<Result> {
  const wasOpen = openHandover(conversation.head);
  const result = await call();
  if (!wasOpen && openHandover(conversation.ledger.confirmed.head)?.kind === 'called')
    services.report({ type: 'call', conversationId: staffIdOf(key), ...caller });
  return result;
}

/** It takes no words, since staff would read what the agent has from a whisper. */
export function callPersonTool(place: Place): Tool {
  return {
    name: 'call_person',
    description: 'Asks a human member of staff to join. Use it when the user wants a person, or when you cannot help.',
    parameters: { type: 'object', properties: {} },
    needsApproval: false,
    async run(_input, { agentId, person }): Promise<string> {
      const call = (): Promise<Failure | undefined> => place.conversation.dispatch({ type: 'call-person' });
      throwIfRefused(await reportingCall(place, { personId: person.id, agentId }, call));
      return 'Staff have been called, and will join when someone is free. Say so, and promise no time.';
    },
  };
}
