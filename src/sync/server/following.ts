/** What the server's events make of the state that a page knows. */
import { applyDelta, branchTo, findMessage, PAGE_SIZE } from '../../core/index.js';
import type { AgentUpdateEvent, Message, State } from '../../core/index.js';
import type { StreamEvent, Update } from '../../protocol/index.js';
import type { Conversation } from '../../store/index.js';
import { MAX_CATCH_UP, showReply, stateFrom } from '../arrivals.js';

type ReadMessages = (from: number, to: number) => Promise<readonly Message[]>;

/** The thread stays loaded as far back as it was, so that someone who has scrolled up keeps their place. */
export async function stateAfter(conversation: Conversation, update: Update, read: ReadMessages): Promise<State> {
  const { head, from, messages } = update;
  const known = conversation.ledger.confirmed;
  const isSame = head.revision > 0 && head.revision === known.head.revision && head.branchId === known.head.branchId;
  if (isSame) return known;

  const [first] = messages;
  const start = first?.depth ?? head.length;
  const firstLoaded = known.thread[0]?.depth ?? start;
  const wanted = Math.max(0, Math.min(firstLoaded, head.length - PAGE_SIZE));
  const keptTo = wanted < firstLoaded ? wanted : Math.min(Math.max(from, wanted), known.head.length, start);
  const kept = known.thread.slice(0, Math.max(0, keptTo - firstLoaded));
  const adopt = (before: readonly Message[], fresh: readonly Message[]): State =>
    stateFrom(known, head, before, fresh, conversation.modeNamed);
  if (keptTo >= start) return adopt(kept, messages);

  if (known.thread.length === 0 || start - Math.max(keptTo, known.head.length) > MAX_CATCH_UP)
    return adopt([], messages);
  // If that fails, or the branch has moved on meanwhile, the earlier messages are loaded when they are wanted.
  return read(keptTo, start)
    .then((records) => branchTo(records, first ? first.parentId : head.leafId, keptTo))
    .then(
      (between) => adopt(kept, [...between, ...messages]),
      () => adopt([], messages),
    );
}

/** A reply may be over before the page has heard that it began. The store announces each step once. */
export function eventsSince(revision: number, { head }: Update): AgentUpdateEvent[] {
  return head.writes
    .flatMap((write) => (write.revision > revision && write.events) || [])
    .flatMap((event) => (event.status === 'complete' ? [{ ...event, status: 'streaming' as const }, event] : event));
}

/** Tells whether the piece fitted. If not, one before it is missing. */
export function growReply(conversation: Conversation, piece: Extract<StreamEvent, { type: 'reply' }>): boolean {
  const message = findMessage(conversation.state, piece.messageId);
  if (message?.status !== 'streaming') return true;
  const parts = applyDelta(conversation.live.atomOf(message.id).get(), piece);
  if (parts) showReply(conversation, message, parts);
  return !!parts;
}
