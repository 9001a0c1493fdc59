/**
 * A writer is whose words something is: a person's id where the server has told it, or else a mark for the credentials
 * under which they were written. Without any credentials it is `undefined`, and the words are for whoever is there next.
 */
import { isSameJson } from '../../core/index.js';
import type { ServerApi } from './api.js';

export type Writer = string | undefined;

const MARK = '?';

export function isPerson(writer: Writer): writer is string {
  return !!writer && !writer.startsWith(MARK);
}

/** It is stored, so it has too few bits to lead back to a key. */
function markOf(headers: [string, string][]): Writer {
  let hash = 0;
  for (const character of JSON.stringify(headers)) hash = (hash * 257 + character.charCodeAt(0)) % 16_777_213;
  return headers.length > 0 ? MARK + hash : undefined;
}

const JWT = /\beyJ[\w-]+\.(eyJ[\w-]+)\.[\w-]*/;
/** The claims that differ between two tokens of one person. */
const PASSING_CLAIMS = new Set([
  'exp',
  'iat',
  'nbf',
  'jti',
  'auth_time',
  'sid',
  'session_id',
  'session_state',
  'nonce',
  'at_hash',
  'uti',
  'rh',
  'aio',
]);

/** What stays of a header when its token is renewed. Only a JWT says whose it is. */
function lastingPartOf(value: string): string {
  return value.replace(JWT, (token, payload: string) => {
    try {
      const claims = JSON.parse(atob(payload.replaceAll('-', '+').replaceAll('_', '/'))) as Record<string, unknown>;
      return claims.sub ? JSON.stringify(Object.entries(claims).filter(([name]) => !PASSING_CLAIMS.has(name))) : token;
    } catch {
      return token;
    }
  });
}

/** Gives a function that resolves to the mark of the page's credentials, as they are when it is called. */
export function credentialsOf(api: ServerApi, partOf = lastingPartOf): () => Promise<Writer> {
  let last: { headers: unknown; mark: Writer } | undefined;
  const read = async (): Promise<[string, string][]> =>
    [...(await api.readHeaders())].map(([name, value]) => [name, partOf(value)]);
  return async () => {
    const headers = await read();
    if (last && isSameJson(headers, last.headers)) return last.mark;
    // A header that is another one each time, such as a request id, says nothing about who is here.
    const again = new Map(await read());
    last = { headers, mark: markOf(headers.filter(([name, value]) => again.get(name) === value)) };
    return last.mark;
  };
}
