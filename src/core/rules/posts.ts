/** How a person's message gets into the thread, or waits to. */
import { idsOf } from '../by-id.js';
import { enterRound, pick, turnFollowsSpeaker } from '../floor.js';
import { enabling } from '../intent.js';
import { mentionedIds } from '../mentions.js';
import { unmutedOf } from '../order.js';
import { appendMessage, findAgent, unendedRun, type Draft } from '../state.js';
import type { Head, Message, Post, WaitingMessage } from '../types/index.js';
import { hears, privacyFor } from '../whispers.js';
import { forgetHalt, openJob, rotationOf } from './jobs.js';

/** An addressee that has been removed, also where another agent has taken its id since. */
export function goneAddressee(head: Head, { to, joins = Infinity }: Pick<Post, 'to' | 'joins'>): string | undefined {
  return to?.find((id) => {
    const agent = findAgent(head, id);
    return !agent || !hears(agent, { audience: to, joins });
  });
}

export function hasAllAddressees(head: Head, message: Pick<Post, 'to' | 'joins'>): boolean {
  return goneAddressee(head, message) === undefined;
}

/** Staff who have taken over read no whisper, and neither sum up nor vote. */
export function isForAgentsOnly({ to, summarizerId, decision }: Post): boolean {
  return !!(to ?? summarizerId ?? decision);
}

/** Puts a person's message into the thread and asks for its answers. */
export function post(draft: Draft, posted: Post, extra?: Pick<Message, 'versions'>): void {
  const { head, mode } = draft;
  const { id, text, name, personId, byStaff, files, to, wholeRound, summarizerId, decision } = posted;
  if (summarizerId) {
    const privacy = to && { audience: [...new Set([...to, summarizerId])], personId };
    return void openJob(draft, { id, directed: [summarizerId], summary: true, aside: true, ...privacy });
  }
  const mentioned = decision ? [] : to ? to.slice(0, 1) : mentionedIds(text, head.agents);
  const [first] = mentioned;
  const aside = !!to || (!!first && !!unendedRun(head)) || (decision && mode.name !== 'decide') || undefined;
  // An edit may take the mention out again.
  const { nextId } = rotationOf(head);
  forgetHalt(draft, to);
  if (!aside) {
    if (first && turnFollowsSpeaker(mode)) pick(draft, enabling(first));
    enterRound(draft);
  }
  const parts = files?.length ? [...files, { type: 'text' as const, text }] : undefined;
  const rotation = { ...rotationOf(head), nextId };
  appendMessage(draft, {
    id,
    role: 'user',
    name,
    ...(byStaff && { byStaff }),
    ...privacyFor(head, { audience: to, personId }),
    text,
    parts,
    status: 'complete',
    rotation,
    ...(decision && { procedure: { mode: 'decide', settings: decision, start: head.length } }),
    ...extra,
  });
  if (decision) return void openJob(draft, { id, aside, continues: true });

  const owed =
    wholeRound && !mode.parallel && !mode.planTurn && !mode.transfers ? idsOf(unmutedOf(head.agents)) : undefined;
  openJob(draft, first ? { id, directed: mentioned, aside, ...(to && { audience: to, personId }) } : { id, owed });
}

export function holdWaiting({ head }: Draft, isHeld: (message: WaitingMessage) => boolean): void {
  if (!head.waiting.some(isHeld)) return;
  head.waiting = head.waiting.map((message) => (isHeld(message) ? { ...message, waitsFor: 'person' } : message));
}

export function removeWaiting({ head }: Draft, id: string): WaitingMessage | undefined {
  const found = head.waiting.find((message) => message.id === id);
  if (found) head.waiting = head.waiting.filter((message) => message !== found);
  return found;
}

export function waitsForTurn({ waitsFor }: WaitingMessage): boolean {
  return waitsFor === 'turn';
}

/** Whether a message waits that the rest of a round gives way to. A whisper or a summary does not cut a round short. */
export function hasWaitingMessage(head: Head): boolean {
  return head.waiting.some((message) => waitsForTurn(message) && !message.to && !message.summarizerId);
}
