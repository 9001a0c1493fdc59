/** How the active branch is cut, and another put in its place. */
import { countTurn, steer, turnFollowsSpeaker } from '../floor.js';
import { enabling } from '../intent.js';
import { successorOf, unmutedOf } from '../order.js';
import { appendMessage, findAgent, findMessage, noteOpening, titleFrom, type Draft } from '../state.js';
import type { Head, Message, Version } from '../types/index.js';
import { privacyOf } from '../whispers.js';
import { forgetEndedRun } from './endings.js';

/** What agents have seen is no longer true, so a backend that keeps history must start again. */
export function startNewThreads({ head, stamp }: Draft): void {
  head.branchId = stamp.id;
  head.backendState = {};
}

/** Puts the turn and the round where they stood just after `message`. */
export function rewindTo(draft: Draft, message: Message): void {
  const { head, mode } = draft;
  const { rotation, role, status, agentId = '' } = message;
  head.round = rotation?.round ?? message.round;
  head.last = rotation?.last;
  head.modeState = rotation?.modeState;
  head.picked = false;
  const hasSpoken = !rotation && !message.audience && role === 'agent' && status === 'complete';
  if (hasSpoken) countTurn(draft, agentId);
  if (!turnFollowsSpeaker(mode) || (rotation && !rotation.nextId)) return;

  // History that was given to the store has no rotation, and an agent may have been muted or removed since.
  const due = findAgent(head, rotation?.nextId ?? agentId);
  const after = due?.id ?? rotation?.last?.id ?? draft.thread.findLast((earlier) => earlier.agentId)?.agentId;
  const next = due && !due.muted && !hasSpoken ? due : successorOf(head.agents, after ?? '');
  if (next) steer(draft, enabling(next.id));
}

/** Puts the turn and the round where they stand before anything is said. */
export function rewindToStart(draft: Draft): void {
  const { head, mode } = draft;
  Object.assign(head, { round: 1, last: undefined, modeState: undefined, picked: false });
  const opener = head.seed.agents.find(({ enabled }) => enabled)?.id;
  const unmuted = unmutedOf(head.agents);
  const first = unmuted.find(({ id }) => id === opener) ?? unmuted[0];
  if (first && turnFollowsSpeaker(mode)) steer(draft, enabling(first.id));
}

/** Puts them where they stood after the latest message that still counts. */
export function rewindToEnd(draft: Draft): void {
  const latest = draft.thread.findLast(({ deleted, status }) => !deleted && status === 'complete');
  if (latest) rewindTo(draft, latest);
  else rewindToStart(draft);
}

/** A title that the person did not choose goes with the message that it was made from. */
export function forgetOpening(head: Head, { text }: Pick<Message, 'text'>): void {
  head.opening = undefined;
  if (head.title === titleFrom(text)) head.title = '';
}

/** Cuts the active branch off before a message. Returns the message's versions, and what followed it. */
function cutBefore(draft: Draft, message: Message): { versions: Version[]; rest: readonly Message[] } {
  const { head, thread } = draft;
  const left = { id: message.id, leafId: head.leafId ?? message.id, length: head.length };
  const versions = (message.versions ?? [left]).map((version) => (version.id === left.id ? left : version));
  const index = thread.indexOf(message);
  draft.thread = thread.slice(0, index);
  head.leafId = message.parentId;
  head.length = message.depth;
  head.handovers &&= head.handovers.map((handover) => ({ ...handover, depth: Math.min(handover.depth, head.length) }));
  const opening = findMessage({ head, thread }, head.opening?.id);
  if (opening && opening.depth >= message.depth) forgetOpening(head, opening);
  forgetEndedRun(draft);
  startNewThreads(draft);
  return { versions, rest: thread.slice(index + 1) };
}

/** Appends a copy of a message from another branch. Among its versions, the copy takes the original's place. */
function appendCopy(draft: Draft, original: Message, versions = original.versions): void {
  const id = `${draft.stamp.id}-${original.depth}`;
  const copied = { id, leafId: id, length: original.depth + 1 };
  appendMessage(draft, {
    ...original,
    id,
    versions: versions?.map((each) => (each.id === original.id ? copied : each)),
  });
}

/** Cuts the branch before `message`, and has `write` put one of its `versions` there. */
function branchAt(draft: Draft, message: Message, write: (versions: Version[]) => void): void {
  const { versions, rest } = cutBefore(draft, message);
  write(versions);
  // Answers given at once do not follow from each other, so the others stay.
  for (const other of rest) if (other.groupId && other.groupId === message.groupId) appendCopy(draft, other);
}

/** Starts a branch on which a new version of `message` stands, written by `write`. */
export function addVersion(draft: Draft, message: Message, write: (id: string, versions: Version[]) => void): void {
  const { id } = draft.stamp;
  branchAt(draft, message, (versions) => write(id, [...versions, { id, leafId: id, length: message.depth + 1 }]));
}

/** Shows a version that was written beside other parallel answers than those on screen, and keeps these. */
export function graftVersion(draft: Draft, message: Message, version: Message): void {
  draft.head.round = message.round;
  branchAt(draft, message, (versions) => appendCopy(draft, version, versions));
}

/** All that remains of a deleted message. With versions its place stays in view, but only for those who could see it. */
export function placeOf(message: Message): Message {
  const { id, role, round, parentId, depth, groupId, rotation, versions } = message;
  const place = { id, role, round, parentId, depth, groupId, rotation, versions };
  return { ...place, ...(versions && privacyOf(message)), name: '', text: '', status: 'complete', deleted: true };
}

function versionNumber({ id, versions = [] }: Message): number {
  return Math.max(
    0,
    versions.findIndex((version) => version.id === id),
  );
}

/** Each branch has its own copy of an answer given at once. Deleting one, or leaving it out, holds for them all. */
function likeItsCopy(message: Message, neighbours: readonly Message[]): Message {
  const copy = neighbours.find(
    (other) =>
      other.groupId === message.groupId &&
      other.depth === message.depth &&
      versionNumber(other) === versionNumber(message),
  );
  if (!copy || message.deleted) return message;
  if (copy.deleted) return placeOf(message);
  return !copy.excluded === !message.excluded ? message : { ...message, excluded: copy.excluded };
}

/** Shows another version of `message`, with what followed that one. */
export function restoreBranch(draft: Draft, message: Message, version: Message, stored: readonly Message[]): void {
  const { head } = draft;
  const neighbours = draft.thread.filter(({ groupId }) => groupId && groupId === message.groupId);
  const shown = { ...version, versions: cutBefore(draft, message).versions };
  const rest = stored.map((restored) => likeItsCopy(restored, neighbours));
  const leaf = rest.at(-1) ?? shown;
  draft.written.push(shown, ...rest.filter((restored, index) => restored !== stored[index]));
  draft.thread = [...draft.thread, shown, ...rest];
  head.leafId = leaf.id;
  head.length = leaf.depth + 1;
  for (const restored of [shown, ...rest]) noteOpening(head, restored);
}
