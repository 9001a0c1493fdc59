import { failureOf, foldName, traitsOf } from '../../core/index.js';
import { type Conversation } from '../../store/index.js';
import type { Person } from '../access/people.js';
import { ALREADY_APPLIED } from '../database/sql-storage.js';
import { HttpError, malformed } from '../errors.js';
import { problems } from '../problems.js';
import { perform } from './perform.js';
import { checkPermission } from './permissions.js';
import type { ClientChange } from '../../protocol/index.js';
import type { Room } from './room.js';
import { stampEdit } from './stamping.js';

const MAX_NAMESAKES = 1000;

/** A name that a person chose is theirs only if no agent or other person here has it. Else it gets a number. */
async function ownName({ key, conversation, services }: Room, { id, name, isNameVouched }: Person): Promise<string> {
  const fold = (text: string): string => foldName(text.normalize('NFKC').replace(/[\u200c\u200d]/g, ''));
  const agentNames = conversation.head.agents.map((agent) => fold(agent.name));
  for (let copy = 1; copy <= MAX_NAMESAKES; copy++) {
    const wanted = copy > 1 ? `${name} ${copy}` : name;
    const hasUsed = conversation.state.thread.some(
      (message) => message.personId === id && message.role === 'user' && message.name === wanted,
    );
    const isFree =
      !agentNames.includes(fold(wanted)) && (hasUsed || (await services.storage.claimName(key, fold(wanted), id)));
    if (isFree || isNameVouched) return wanted;
  }
  throw new HttpError(422, problems.failure('server-name-crowded', { name }));
}

/** The conversation as the store's actions see it while they act for a client: under its change id, and not waiting. */
function actingFor(
  room: Room,
  person: Person,
  id: string,
  onDispatch: (stored: Promise<unknown>) => void,
): Conversation {
  const { conversation, services } = room;
  const { speak, manage, rewrite } = person;
  const actor = { id: person.id, name: person.name, speak, manage, rewrite };
  const dispatch: Conversation['dispatch'] = (edit, options) => {
    // What a backend answers to a command is the server's own change.
    if (edit.type === 'backend-state') return conversation.dispatch(edit, options);
    const signed = { ...stampEdit(services, conversation.head, person, edit), personId: person.id };
    room.lastChange = { id, personId: person.id };
    const stored = conversation.dispatch(signed, { ...options, id, actor });
    onDispatch(stored);
    return stored.then(() => undefined);
  };
  return Object.assign(Object.create(conversation) as Conversation, { dispatch, untilDone: async () => undefined });
}

/** Checks and applies one change of a client. Resolves, once it is committed, to the revision that holds it, if any. */
export async function applyChange(room: Room, person: Person, change: ClientChange): Promise<number> {
  const { key, conversation, services } = room;
  const { ledger } = conversation;
  const record = await services.storage.lookUpChange(key, change.id);
  if (record.revision !== null && record.personId === person.id) return record.revision;
  if (record.revision !== null || record.messageDepth !== null) throw malformed(`The id "${change.id}" is taken.`, 422);
  // Another instance may have just written what this change answers to.
  if ((record.latestRevision ?? 0) !== ledger.confirmed.head.revision) await room.catchUp();

  let stored: Promise<unknown> | undefined;
  try {
    await checkPermission(conversation, person, change);
    if (traitsOf(change).startsTurns && !(change.type === 'pause-run' && change.paused)) {
      if (!conversation.head.job) services.runningTurns.check(person.id);
      await services.spending.check(person.id);
    }
    const name = change.type === 'send' ? await ownName(room, person) : person.name;
    await perform(
      actingFor(room, { ...person, name }, change.id, (storing) => (stored = storing)),
      change,
    );
  } catch (error) {
    throw error instanceof HttpError ? error : new HttpError(422, failureOf(error));
  }

  const refusal = await stored;
  if (refusal === ALREADY_APPLIED) return 0;
  if (refusal) throw new HttpError(422, failureOf(refusal));
  return ledger.confirmed.head.changeIds.includes(change.id) ? ledger.confirmed.head.revision : 0;
}
