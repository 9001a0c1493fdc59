import { createHash, timingSafeEqual } from 'node:crypto';
import { copyAsJson, MAX_NAME_LENGTH, type Asker, type Rights } from '../../core/index.js';
import { protocolProblems } from '../../protocol/index.js';
import type { Config, Grant } from '../config/index.js';
import { forbidden, HttpError, malformed } from '../errors.js';
import type { Payer } from './allowances.js';
import { createSecret, secretOf } from './visitors.js';

const UUID = /^[\da-f]{8}-[\da-f]{4}-[1-8][\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/i;
const MAX_ID_LENGTH = 200;
/** Before the plain id of a visitor's conversation, as staff name it: a tilde, the visitor's id and a slash. */
const OWNER_PREFIX = /^~[\w-]{22}\//;
const SHARED = 'shared';

export interface Person
  extends Payer, Required<Omit<Grant, 'id' | 'readable' | 'data'>>, Pick<Grant, 'readable' | 'data'> {
  /** A hash, so that others in the conversation learn neither an account's id nor a visitor's secret. */
  id: string;
  /** The id that the hook gave. */
  accountId?: string;
  isVisitor: boolean;
  /** Whether the name is the hook's, and not the person's own choice. */
  isNameVouched: boolean;
  /** Set when the server has only just made up this visitor. */
  newSecret?: string;
}

export function hash(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}

const idFrom = (text: string): string => hash(text).toString('base64url', 0, 16);

export function personIdOf(accountId: string): string {
  return idFrom(`person:${accountId}`);
}

/** The id by which the host knows this person. */
export function knownIdOf({ id, accountId = id }: Person): string {
  return accountId;
}

export function rightsOf({ speak, manage, rewrite, staff }: Person): Rights {
  return { speak, manage, rewrite, staff };
}

function checkToken(token: string, request: Request): void {
  const given = /^bearer\s+(.*)$/i.exec(request.headers.get('authorization') ?? '')?.[1] ?? '';
  if (timingSafeEqual(hash(given), hash(token))) return;
  throw new HttpError(401, protocolProblems.failure('token-needed'));
}

function tidyName(name: unknown, fallback: string): string {
  const visible = String(name ?? '')
    .replace(/\s+/g, ' ')
    .replace(/(?![\u200c\u200d])[\p{Cc}\p{Cf}\p{Cs}]/gu, '');
  return visible.trim().slice(0, MAX_NAME_LENGTH) || fallback;
}

/** Says who is asking, or throws if they may not read this conversation. */
export async function identifyPerson(config: Config, request: Request, conversationId?: string): Promise<Person> {
  if (config.token) checkToken(config.token, request);
  const answer = config.authorize ? await config.authorize(request, conversationId) : true;
  if (!answer) throw new HttpError(401, protocolProblems.failure('sign-in-needed'));
  const grant: Grant = answer === true ? { read: true, speak: true, manage: true } : answer;
  const staff = !!grant.staff;
  const read = !!(grant.read ?? staff) && (staff || !OWNER_PREFIX.test(conversationId ?? ''));
  if (!read && conversationId !== undefined) throw forbidden(protocolProblems.failure('may-not-read'));

  const isVisitor = grant.id === undefined || grant.id === null || grant.id === '';
  const secret = isVisitor ? secretOf(request) : undefined;
  const newSecret = isVisitor && !secret ? createSecret() : undefined;
  return {
    id: isVisitor ? idFrom(`visitor:${secret ?? newSecret}`) : personIdOf(String(grant.id)),
    name: tidyName(grant.name || new URL(request.url).searchParams.get('name'), staff ? 'Staff' : 'User'),
    accountId: isVisitor ? undefined : grant.id,
    data: grant.data,
    isVisitor,
    isNameVouched: !!grant.name,
    newSecret,
    read,
    staff,
    speak: !!grant.speak,
    manage: !!grant.manage,
    rewrite: !!grant.manage && !!(grant.rewrite ?? config.allowRewriting),
    readable: grant.readable?.bind(grant),
  };
}

/** The person as tools and instructions know them. It is JSON, since another instance may run the turn. */
export function askerOf(person: Person, name: string): Asker {
  return copyAsJson({ id: knownIdOf(person), name, data: person.data }) as Asker;
}

/** The id as the hook and the storage get it. */
export function readConversationId(typed = ''): string {
  const id = typed.trim().normalize('NFC');
  if (id && id.replace(OWNER_PREFIX, '').length <= MAX_ID_LENGTH && !/[\p{Cc}\p{Cs}]/u.test(id))
    return UUID.test(id) ? id.toLowerCase() : id;
  throw malformed(`"conversation" must be an id of 1 to ${MAX_ID_LENGTH} characters, none of them a control.`);
}

/** A visitor's plain id names a conversation of their own. A UUID, or any plain id of a known person or of staff, names a shared one. */
export function keyOf({ id, isVisitor, staff }: Person, conversationId: string): string {
  if (staff && OWNER_PREFIX.test(conversationId)) return conversationId.slice(1);
  return `${isVisitor && !staff && !UUID.test(conversationId) ? id : SHARED}/${conversationId}`;
}

/** The visitor whose own conversation this is, unless it is a shared one. */
export function ownerOf(key: string): string | undefined {
  const [owner] = key.split('/');
  return owner === SHARED ? undefined : owner;
}

/** The id that opens a conversation for staff. */
export function staffIdOf(key: string): string {
  return ownerOf(key) ? `~${key}` : conversationIdOf(key);
}

export function conversationIdOf(key: string): string {
  return key.slice(key.indexOf('/') + 1);
}
