import { agentIdFromName, findAgent, findMessage, foldName, type AdapterEvent } from '../../core/index.js';
import { cleanName } from '../agent-input.js';
import { createId } from '../ids.js';
import { problems } from './problems.js';
import type { TurnContext } from './turn-context.js';

export type SpeakerEvent = Extract<AdapterEvent, { type: 'speaker' }>;

/**
 * Gives a speaker that the backend names a message, and a seat if it has none. With `reuse`, that is the turn's first
 * message, which is still empty.
 */
export function admitSpeaker(
  { conversation, id: turnId, agent: asked, message }: TurnContext,
  event: SpeakerEvent,
  reuse: boolean,
): { messageId: string; name: string } {
  const { head } = conversation;
  const name = cleanName(event.name);
  const known =
    findAgent(head, event.agentId) ??
    head.agents.find((agent) => foldName(agent.name) === foldName(name)) ??
    findAgent(head, agentIdFromName(name));
  const agent = { id: known?.id ?? agentIdFromName(name), name: known?.name ?? name, backend: asked.backend };
  const messageId = reuse ? message.id : createId();
  void conversation.dispatch({ type: 'speaker', turnId, messageId, agent, reuse });
  if (!findMessage(conversation.state, messageId)) throw problems.error('no-room-for-speaker', { name });
  return { messageId, name: agent.name };
}
