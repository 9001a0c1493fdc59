/** Who asked for turns, and from where. It is kept in the head, since another tab or server may run them. */
import { unendedRun, type Stamp } from './state.js';
import type { Asker, Head, Message, Origin } from './types/index.js';

/** The most characters of JSON that a request carries as its context. */
export const MAX_CONTEXT_LENGTH = 100_000;
/** How many people are remembered after their requests, for when another asks to have their message answered again. */
const REMEMBERED_PEOPLE = 10;

function isOpen(head: Head, requestId: string): boolean {
  return [head.job, unendedRun(head), ...head.waiting].some((request) => request?.id === requestId);
}

/** Notes where a change came from. A context is forgotten with its request, and a person once others have spoken. */
export function trackOrigins(head: Head, { id: requestId, actor, person, context }: Stamp): void {
  const added = person || context !== undefined ? [{ requestId, personId: actor?.id, person, context }] : [];
  if (!head.origins && added.length === 0) return;
  const all: Origin[] = [...(head.origins ?? []), ...added];
  const latest = all
    .filter((origin) => origin.person && origin === all.findLast(({ personId }) => personId === origin.personId))
    .slice(-REMEMBERED_PEOPLE);
  const kept = all.flatMap((origin) => {
    if (isOpen(head, origin.requestId)) return origin;
    return latest.includes(origin) ? { ...origin, context: undefined } : [];
  });
  head.origins = kept.length > 0 ? kept : undefined;
}

/** Whom a reply is for: the writer of the message that it answers. Only their own request brings a context. */
export function originOf(
  { origins = [], job }: Head,
  reply: Message,
  thread: readonly Message[],
  userName = 'User',
): Pick<Origin, 'personId' | 'context'> & { person: Asker } {
  const request = origins.find(({ requestId }) => requestId === job?.id);
  const asked = thread.findLast(
    ({ id, role, deleted, audience, personId, byStaff }) =>
      role === 'user' &&
      !deleted &&
      (reply.audience ? personId === reply.personId : !audience) &&
      // A customer who asks for a turn after staff have written must not have tools act for staff.
      (!byStaff || id === job?.id),
  );
  const personId = (reply.audience ? reply : asked)?.personId ?? request?.personId;
  const isOwnRequest = request && (!request.person || request.personId === personId);
  const origin = isOwnRequest ? request : origins.findLast((it) => it.person && it.personId === personId);
  return {
    personId,
    person: origin?.person ?? { name: asked?.personId ? asked.name : userName },
    context: isOwnRequest ? request.context : undefined,
  };
}
