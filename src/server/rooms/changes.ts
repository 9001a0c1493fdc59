import {
  checkKind,
  failureOf,
  findMessage,
  isForbidden,
  isTakenOver,
  metaFor,
  ProblemError,
  ratingOf,
  traitsOf,
  type Actor,
  type ChangeType,
  type Edit,
  type Failure,
} from '../../core/index.js';
import type { ClientChange } from '../../protocol/index.js';
import { announcePause } from '../../store/index.js';
import { askerOf, conversationIdOf, knownIdOf, rightsOf, type Person } from '../access/index.js';
import { ALREADY_APPLIED } from '../database/index.js';
import { HttpError, malformed } from '../errors.js';
import { reportingCall } from './calls.js';
import { completeEdit } from './edits.js';
import { ownName } from './names.js';
import type { Room } from './room.js';

function refuse(refusal: Failure | undefined): void {
  if (refusal) throw new HttpError(isForbidden(refusal) ? 403 : 422, refusal);
}

async function checkBudget({ conversation, services }: Room, person: Person, change: ClientChange): Promise<void> {
  if (!traitsOf(change).startsTurns || isTakenOver(conversation.head) || (change.type === 'pause-run' && change.paused))
    return;
  if (!conversation.head.job) services.runningTurns.check(person);
  await services.spending.check(person);
}

/** What ends a turn or a takeover, or frees space, has to work when there is none left. */
const RELIEFS: readonly ChangeType[] = [
  'stop',
  'take-over',
  'hand-back',
  'approve',
  'cancel-waiting',
  'delete',
  'clear',
];

async function takeSpace({ conversation: { head }, services }: Room, person: Person, edit: Edit): Promise<void> {
  if (RELIEFS.includes(edit.type) && head.length > 0) return;
  const added = edit.type === 'replace' ? edit.messages : edit.type === 'show-version' ? '' : edit;
  await services.space.take(person, Buffer.byteLength(JSON.stringify(added)));
}

/** All that takes a wait is done here, so that nothing comes between the check and the dispatch. */
async function prepare(room: Room, person: Person, change: ClientChange): Promise<{ edit: Edit; actor: Actor }> {
  const actor = { id: person.id, name: person.name, ...rightsOf(person) };
  refuse(checkKind(change.type, actor, room.conversation.surroundings));
  await checkBudget(room, person, change);
  const isSigned = change.type === 'send' || change.type === 'decide' || 'summarizerId' in change;
  try {
    if (isSigned) actor.name = await ownName(room, person);
    const edit = await completeEdit(room, person, change);
    await takeSpace(room, person, edit);
    return { edit, actor };
  } catch (error) {
    throw error instanceof ProblemError ? new HttpError(422, failureOf(error)) : error;
  }
}

function reportRating(
  { key, conversation, services }: Room,
  person: Person,
  { messageId, meta }: Extract<Edit, { type: 'annotate' }>,
): void {
  const message = findMessage(conversation.state, messageId);
  if (!message || !('rating' in meta || 'ratingComment' in meta)) return;
  const { rating = null, comment } = ratingOf({ meta: metaFor(message, person.id) });
  const about = { conversationId: conversationIdOf(key), personId: knownIdOf(person) };
  services.report({ type: 'rating', ...about, messageId, agentId: message.agentId, rating, hasComment: !!comment });
}

/** Checks and applies one change of a client. Resolves, once it is committed, to the revision that holds it, if any. */
export async function applyChange(room: Room, person: Person, change: ClientChange): Promise<number> {
  const { key, conversation, services } = room;
  const { ledger } = conversation;
  const { id } = change;
  const record = await services.storage.lookUpChange(key, id);
  if (record.revision !== null && record.personId === person.id) return record.revision;
  if (record.revision !== null || record.messageDepth !== null) throw malformed(`The id "${id}" is taken.`, 422);
  // Another instance may have just written what this change answers to.
  if ((record.latestRevision ?? 0) !== ledger.confirmed.head.revision) await room.catchUp();

  const { edit, actor } = await prepare(room, person, change);
  refuse(conversation.check(edit, actor));
  if (edit.type === 'pause-run' && conversation.head.run?.status === (edit.paused ? 'running' : 'paused')) {
    announcePause(conversation, edit.paused);
  }
  room.lastChange = { id, payer: { id: person.id, place: person.place } };
  const dispatch = (): Promise<Failure | undefined> =>
    conversation.dispatch(edit, { id, actor, person: askerOf(person, actor.name), context: change.context });
  const refusal = await (edit.type === 'call-person'
    ? reportingCall(room, { personId: knownIdOf(person) }, dispatch)
    : dispatch());
  if (refusal?.error === ALREADY_APPLIED) return 0;
  refuse(refusal);
  if (edit.type === 'annotate') reportRating(room, person, edit);
  return ledger.confirmed.head.changeIds.includes(id) ? ledger.confirmed.head.revision : 0;
}
