import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { parse as parseCookies } from 'node:querystring';
import { MAX_NAME_LENGTH } from '../../core/index.js';
import { VISITOR_HEADER } from '../../protocol/index.js';
import type { Config, Grant } from '../config.js';
import { forbidden, HttpError } from '../errors.js';

const COOKIE = 'roundtable-visitor';
const COOKIE_SECONDS = 365 * 24 * 60 * 60;
const UUID = /^[\da-f]{8}-[\da-f]{4}-[1-8][\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/i;
const LOOPBACK_HOST = /^((.+\.)?localhost|127(\.\d+){3}|\[::1\])$/;
const LOOPBACK_ADDRESS = /^(::1|(::ffff:)?127(\.\d+){3})$/;
const PRIVATE_ADDRESS = /^(f[cd][\da-f]{2}:|(::ffff:)?(10|192\.168|172\.(1[6-9]|2\d|3[01]))\.)/i;
const MAX_ID_LENGTH = 200;

export interface Person extends Required<Omit<Grant, 'id' | 'readable'>>, Pick<Grant, 'readable'> {
  /** A hash, so that others in the conversation learn neither an account's id nor a visitor's secret. */
  id: string;
  isVisitor: boolean;
  /** Whether the name is the hook's, and not the person's own choice. */
  isNameVouched: boolean;
  /** Set when the server has only just made up this visitor. */
  newSecret?: string;
}

export function hash(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}

export function isLoopbackHost(name: string): boolean {
  return LOOPBACK_HOST.test(name) || LOOPBACK_ADDRESS.test(name);
}

function hostOf(request: Request): URL | null {
  return URL.parse(`http://${request.headers.get('host') ?? new URL(request.url).host}`);
}

/** Refuses a request from beyond this machine, or under a name that an outsider may have pointed at it. */
export function checkHost({ hosts, token, authorize }: Config, request: Request, address?: string): void {
  const name = hostOf(request)?.hostname ?? '';
  if (token || authorize) {
    if (!hosts || hosts.includes(name) || isLoopbackHost(name)) return;
    throw forbidden('This host name is not among the server\'s "hosts".');
  }
  const peers = [address, ...(request.headers.get('x-forwarded-for')?.split(',') ?? [])];
  if (isLoopbackHost(name) && peers.every((peer) => peer === undefined || LOOPBACK_ADDRESS.test(peer.trim()))) return;
  throw forbidden(
    'This server answers only on its own machine. To serve others, give it a token or an authorize hook.',
  );
}

/**
 * Where a request comes from, if that is known. A peer on a private network is taken for a proxy, which may have added
 * it to `X-Forwarded-For`.
 */
export function clientAddress({ headers }: Request, peer?: string): string | undefined {
  const isProxy = !peer || LOOPBACK_ADDRESS.test(peer) || PRIVATE_ADDRESS.test(peer);
  return isProxy ? headers.get('x-forwarded-for')?.split(',').at(-1)?.trim().slice(0, 50) || undefined : peer;
}

/** Refuses a request that another site's page makes. Returns the origin, if it is one that needs CORS headers. */
export function checkOrigin({ origins }: Config, request: Request): string | undefined {
  const origin = request.headers.get('origin');
  const site = request.headers.get('sec-fetch-site');
  if (origin && origins?.includes(origin)) return origin;
  // A proxy may have changed the Host, and then only the browser can tell.
  if (site === 'same-origin' || site === 'none') return undefined;
  if (!site && (!origin || URL.parse(origin)?.host === hostOf(request)?.host)) return undefined;
  throw forbidden('This page\'s origin is not among the server\'s "origins".');
}

function checkToken(token: string, request: Request): void {
  const given = /^bearer\s+(.*)$/i.exec(request.headers.get('authorization') ?? '')?.[1] ?? '';
  if (timingSafeEqual(hash(given), hash(token))) return;
  throw new HttpError(401, 'This server needs its token, in the header "Authorization: Bearer …".');
}

function secretOf({ headers }: Request): string | undefined {
  const cookies = parseCookies((headers.get('cookie') ?? '').replaceAll('; ', ';'), ';');
  const secret = headers.get(VISITOR_HEADER) ?? [cookies[COOKIE]].flat()[0];
  return secret && /^[\w-]{22,100}$/.test(secret) ? secret : undefined;
}

export function visitorCookie(secret: string, request: Request): string {
  const isSecure = [request.url, request.headers.get('origin')].some((url) => url?.startsWith('https:'));
  const isEmbedded = isSecure && request.headers.get('sec-fetch-site') === 'cross-site';
  const reach = isEmbedded ? 'SameSite=None; Partitioned' : 'SameSite=Lax';
  return `${COOKIE}=${secret}; Path=/; Max-Age=${COOKIE_SECONDS}; HttpOnly; ${reach}${isSecure ? '; Secure' : ''}`;
}

function tidyName(name: unknown): string {
  const visible = String(name ?? '')
    .replace(/\s+/g, ' ')
    .replace(/(?![\u200c\u200d])[\p{Cc}\p{Cf}\p{Cs}]/gu, '');
  return visible.trim().slice(0, MAX_NAME_LENGTH) || 'User';
}

/** Says who is asking, or throws if they may not read this conversation. */
export async function identifyPerson(config: Config, request: Request, conversationId?: string): Promise<Person> {
  if (config.token) checkToken(config.token, request);
  const answer = config.authorize ? await config.authorize(request, conversationId) : true;
  if (!answer) throw new HttpError(401, 'Sign in to open this conversation.');
  const grant: Grant = answer === true ? { read: true, speak: true, manage: true } : answer;
  if (!grant.read && conversationId !== undefined) throw forbidden('You may not read this conversation.');

  const isVisitor = grant.id === undefined || grant.id === null || grant.id === '';
  const secret = isVisitor ? secretOf(request) : undefined;
  const newSecret = isVisitor && !secret ? randomBytes(24).toString('base64url') : undefined;
  return {
    id: hash(isVisitor ? `visitor:${secret ?? newSecret}` : `person:${grant.id}`).toString('base64url', 0, 16),
    name: tidyName(grant.name || new URL(request.url).searchParams.get('name')),
    isVisitor,
    isNameVouched: !!grant.name,
    newSecret,
    read: !!grant.read,
    speak: !!grant.speak,
    manage: !!grant.manage,
    rewrite: !!grant.manage && !!(grant.rewrite ?? config.allowRewriting),
    readable: grant.readable?.bind(grant),
  };
}

/** The id as the hook and the storage get it. */
export function readConversationId(typed = ''): string {
  const id = typed.trim().normalize('NFC');
  if (id && id.length <= MAX_ID_LENGTH && !/[\p{Cc}\p{Cs}]/u.test(id)) return UUID.test(id) ? id.toLowerCase() : id;
  throw new HttpError(400, `"conversation" must be an id of 1 to ${MAX_ID_LENGTH} characters, none of them a control.`);
}

/** A visitor's plain id names a conversation of their own. A UUID, or any id of a known person, names a shared one. */
export function keyOf(person: Person, conversationId: string): string {
  return `${person.isVisitor && !UUID.test(conversationId) ? person.id : 'shared'}/${conversationId}`;
}

export function conversationIdOf(key: string): string {
  return key.slice(key.indexOf('/') + 1);
}
