/** A visitor is whoever holds a secret: in a header, or else in a cookie. */
import { randomBytes } from 'node:crypto';
import { parse as parseCookies } from 'node:querystring';
import { VISITOR_HEADER } from '../../protocol/index.js';
import { isOverTls } from './hosts.js';

const COOKIE = 'roundtable-visitor';
const COOKIE_SECONDS = 365 * 24 * 60 * 60;

export function createSecret(): string {
  return randomBytes(24).toString('base64url');
}

export function secretOf({ headers }: Request): string | undefined {
  const cookies = parseCookies((headers.get('cookie') ?? '').replaceAll('; ', ';'), ';');
  const secret = headers.get(VISITOR_HEADER) ?? [cookies[COOKIE]].flat()[0];
  return secret && /^[\w-]{22,100}$/.test(secret) ? secret : undefined;
}

/** Without a secret, it has the browser drop the cookie. */
export function visitorCookie(request: Request, secret = ''): string {
  const isSecure = isOverTls(request);
  const isEmbedded = isSecure && request.headers.get('sec-fetch-site') === 'cross-site';
  const reach = isEmbedded ? 'SameSite=None; Partitioned' : 'SameSite=Lax';
  const seconds = secret ? COOKIE_SECONDS : 0;
  return `${COOKIE}=${secret}; Path=/; Max-Age=${seconds}; HttpOnly; ${reach}${isSecure ? '; Secure' : ''}`;
}
