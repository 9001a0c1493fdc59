import {
  asSeen,
  branchTo,
  findMessage,
  MAX_MESSAGE_LENGTH,
  PAGE_SIZE,
  withLatestPictures,
  type Edit,
  type Message,
  type SeenMessage,
} from '../core/index.js';
import { checkLimit, requireAgent } from './checks.js';
import type { Conversation } from './conversation.js';
import { loadEarlier, readMessages } from './records.js';

async function loadFrom({ ledger }: Conversation, depth: number): Promise<void> {
  const missing = ledger.shown.head.length - ledger.shown.thread.length - Math.max(0, depth);
  if (missing > 0) await loadEarlier(ledger, missing);
}

/** Finds a message on the active branch, and loads a page before it so that a cut there leaves something to show. */
export async function requireMessage(conversation: Conversation, id: string): Promise<Message> {
  for (let reach = PAGE_SIZE; ; reach *= 2) {
    const { head, thread } = conversation.state;
    const message = findMessage(conversation.state, id);
    await loadFrom(conversation, message ? message.depth - PAGE_SIZE : head.length - thread.length - reach);
    if (message) return message;
    if (thread.length >= head.length) throw new RangeError(`There is no message with the id "${id}" in this thread.`);
  }
}

function branch(conversation: Conversation, edit: Edit): Promise<void> {
  if (conversation.head.job) throw new Error('An agent is speaking. Wait for the reply, or stop it first.');
  return conversation.request(edit);
}

export async function editMessage(conversation: Conversation, messageId: string, text: string): Promise<void> {
  const { role, audience = [] } = await requireMessage(conversation, messageId);
  if (!/\S/.test(text)) throw new RangeError('A message cannot be empty. Delete it instead.');
  checkLimit('characters in a message', text.length, MAX_MESSAGE_LENGTH);
  if (role === 'user') for (const id of audience) requireAgent(conversation.head, id);
  return branch(conversation, { type: 'edit', messageId, text, wholeRound: conversation.settings.replies === 'round' });
}

export async function regenerate(conversation: Conversation, messageId: string, agentId?: string): Promise<void> {
  const message = await requireMessage(conversation, messageId);
  if (message.role !== 'agent') throw new RangeError(`"${messageId}" is a person's message. Edit it instead.`);
  const agent = requireAgent(conversation.head, agentId ?? message.agentId ?? '');
  if (message.audience?.includes(agent.id) === false) throw new Error(`${agent.name} is not part of this whisper.`);
  return branch(conversation, { type: 'regenerate', messageId, agentId: agent.id });
}

export async function showVersion(conversation: Conversation, messageId: string, versionId: string): Promise<void> {
  const { versions, depth } = await requireMessage(conversation, messageId);
  if (versionId === messageId) return;
  const version = versions?.find(({ id }) => id === versionId);
  if (!version) throw new RangeError(`"${versionId}" is not a version of the message "${messageId}".`);
  const records = await readMessages(conversation.ledger, depth, version.length);
  return branch(conversation, { type: 'show-version', messageId, branch: branchTo(records, version.leafId, depth) });
}

export async function amendMessage(conversation: Conversation, edit: Edit & { messageId: string }): Promise<void> {
  const { status } = await requireMessage(conversation, edit.messageId);
  if (status === 'streaming') throw new Error('That reply is still being written. Stop it first.');
  return conversation.request(edit);
}

/** Messages that have been deleted since are left out. */
export async function briefingOf(
  conversation: Conversation,
  messageId: string,
): Promise<{ instructions: string; messages: SeenMessage[] }> {
  const { briefing, parentId, depth, agentId, summary } = await requireMessage(conversation, messageId);
  if (!briefing) throw new Error('No request was recorded for this message.');
  const { ledger, head } = conversation;
  // The opening question may lie far above the rest, and what is between them need not be read.
  const [first, second] = briefing.ranges;
  const standsApart = second && first?.[0] === head.opening?.depth && first?.[1] === (first?.[0] ?? 0) + 1;
  const opening = standsApart ? (await readMessages(ledger, ...first)).filter(({ id }) => id === head.opening?.id) : [];
  const start = (standsApart ? second : first)?.[0] ?? depth;
  const recent = start < depth ? branchTo(await readMessages(ledger, start, depth), parentId, start) : [];
  const given = [...opening, ...recent].filter((each) =>
    briefing.ranges.some(([from, to]) => each.depth >= from && each.depth < to),
  );
  const seen = given.filter(({ deleted }) => !deleted).map((each) => asSeen(each, { agentId, inPublic: summary }));
  return { instructions: briefing.instructions, messages: withLatestPictures(seen, briefing.pictures) };
}
