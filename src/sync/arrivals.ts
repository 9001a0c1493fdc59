/** How what an authority has heard from elsewhere becomes a store's own. */
import { countEarlier, isSameJson, repairHead, repairMessage } from '../core/index.js';
import type { Head, Message, ModeLookup, Part, State } from '../core/index.js';
import { contained, type Conversation } from '../store/index.js';

/** Past this many new messages, only the end of the thread is read. */
export const MAX_CATCH_UP = 1000;

/** Keeps the known object where the new one says the same, so that nothing is rendered again for it. */
function keepAlike<Value>(known: Value | undefined, arrived: Value): Value {
  return isSameJson(known, arrived) ? (known as Value) : arrived;
}

/** The repaired state whose thread is `kept`, which was known, and then `fresh`. */
export function stateFrom(
  known: State,
  head: Head,
  kept: readonly Message[],
  fresh: readonly Message[],
  modeNamed: ModeLookup,
): State {
  const offset = countEarlier(known);
  const messages = fresh.map((record) => keepAlike(known.thread[record.depth - offset], repairMessage(record, head)));
  const repaired = repairHead(head, modeNamed(head.mode));
  const agents = keepAlike(known.head.agents, repaired.agents);
  const waiting = keepAlike(known.head.waiting, repaired.waiting);
  const isUnchanged = messages.length === 0 && kept.length === known.thread.length;
  return { head: { ...repaired, agents, waiting }, thread: isUnchanged ? known.thread : kept.concat(messages) };
}

/** Shows a reply that is being written elsewhere. */
export function showReply(conversation: Conversation, message: Message, parts: readonly Part[]): void {
  const { id, agentId = '', turnId = '' } = message;
  contained(() => conversation.live.atomOf(id).set(parts));
  if (parts.length > 0) conversation.announcer.announceOnce({ agentId, turnId, status: 'streaming' });
}
