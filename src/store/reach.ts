/** Brings the part of the thread that a change is about into the loaded state. */
import {
  branchTo,
  coreProblems,
  countEarlier,
  EVERY_DEPTH,
  findMessage,
  hasSummaryOf,
  idsOf,
  PAGE_SIZE,
  type Message,
} from '../core/index.js';
import type { Conversation } from './conversation.js';

/** Finds a message on the active branch, and loads a page before it so that a cut there leaves something to show. */
export async function requireMessage(conversation: Conversation, id: string): Promise<Message> {
  for (let reach = PAGE_SIZE; ; reach *= 2) {
    const earlier = countEarlier(conversation.state);
    const message = findMessage(conversation.state, id);
    await conversation.ledger.loadFrom(message ? message.depth - PAGE_SIZE : earlier - reach);
    if (message) return message;
    if (earlier <= 0) throw coreProblems.error('message-unknown', { id });
  }
}

/** Whether `requireMessage` would have nothing to load. */
export function isWithinReach({ state, ledger }: Conversation, id: string): boolean {
  const message = findMessage(state, id);
  return ledger.isLoaded && !!message && countEarlier(state) <= Math.max(0, message.depth - PAGE_SIZE);
}

/** One of a message's versions, and all that followed it. */
export async function readVersion(conversation: Conversation, id: string, versionId: string): Promise<Message[]> {
  const { versions, depth } = await requireMessage(conversation, id);
  const version = versions?.find((each) => each.id === versionId);
  if (!version) throw coreProblems.error('version-unknown', { id, versionId });
  return branchTo(await conversation.ledger.readMessages(depth, version.length), version.leafId, depth);
}

/** Whether the thread forks at or after this message, which has to be loaded. */
export function forksFrom({ state }: Conversation, id: string): boolean {
  const depth = findMessage(state, id)?.depth ?? Infinity;
  return state.thread.some((message) => message.versions && message.depth >= depth);
}

/** The replies off the active branch whose running summary may hold this message. */
export async function readSummariesOf(conversation: Conversation, id: string): Promise<Message[] | undefined> {
  const { depth } = await requireMessage(conversation, id);
  // A server looks them up itself.
  if (!forksFrom(conversation, id) || conversation.$link.get() !== 'none') return undefined;
  const records = await conversation.ledger.readMessages(depth, EVERY_DEPTH);
  const activeIds = new Set(idsOf(conversation.state.thread));
  return records.filter((record) => !activeIds.has(record.id) && hasSummaryOf(record, depth));
}
