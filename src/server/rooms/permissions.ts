import { findMessage, traitsOf, type Message, type Right } from '../../core/index.js';
import { requireMessage, type Conversation } from '../../store/index.js';
import type { Person } from '../access/people.js';
import { forbidden } from '../errors.js';
import { isHiddenFrom } from './projection.js';
import type { ClientChange } from '../../protocol/index.js';

const REFUSALS = {
  speak: 'You may only read this conversation.',
  manage: 'Only someone who manages this conversation may do that.',
  rewrite: 'This server does not let you import a conversation or edit what an agent said.',
};

export function requireRight(person: Person, right: Right): void {
  if (!person[right]) throw forbidden({ error: REFUSALS[right] });
}

function requireVisible(person: Person, message: Pick<Message, 'audience' | 'personId'> | undefined): void {
  if (message && isHiddenFrom(person, message)) throw forbidden({ error: "That is part of someone else's whisper." });
}

async function checkPastChange(
  conversation: Conversation,
  person: Person,
  { type, messageId }: Extract<ClientChange, { messageId: string }>,
): Promise<void> {
  const message = await requireMessage(conversation, messageId);
  const isOwn = message.personId === person.id;
  requireVisible(person, message);
  if (type === 'edit' && message.role === 'agent') requireRight(person, 'rewrite');
  else if (type === 'edit' && !isOwn) throw forbidden({ error: 'Only its author may edit a message.' });

  const cutsThread = type === 'edit' || type === 'regenerate' || type === 'show-version';
  const isAnothers = ({ depth, personId }: Message): boolean =>
    depth >= message.depth && !!personId && personId !== person.id;
  if (cutsThread ? conversation.state.thread.some(isAnothers) : !isOwn) requireRight(person, 'manage');
}

/** Throws unless this person may make this change to the conversation as it stands. */
export async function checkPermission(conversation: Conversation, person: Person, change: ClientChange): Promise<void> {
  const { needs } = traitsOf(change);
  if (!needs) throw forbidden({ error: 'Only the server makes that change.' });
  requireRight(person, needs);
  if ('messageId' in change) await checkPastChange(conversation, person, change);

  const { state, head } = conversation;
  if ('waitingId' in change) {
    const waiting = head.waiting.find(({ id }) => id === change.waitingId);
    requireVisible(person, { audience: waiting?.to, personId: waiting?.personId });
    if (waiting && waiting.personId !== person.id) requireRight(person, 'manage');
  }
  if (change.type === 'retry') for (const id of change.messageIds) requireVisible(person, findMessage(state, id));
  if (change.type === 'approve') {
    const turn = head.job?.turns.find(({ id }) => id === change.turnId);
    requireVisible(person, findMessage(state, turn?.messageIds[0]));
  }
}
