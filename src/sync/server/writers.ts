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

/** Gives a function that resolves to the mark of the page's credentials, as they are when it is called. */
export function credentialsOf(api: ServerApi): () => Promise<Writer> {
  let last: { headers: unknown; mark: Writer } | undefined;
  return async () => {
    const headers = [...(await api.readHeaders())];
    if (last && isSameJson(headers, last.headers)) return last.mark;
    // A header that is another one each time, such as a request id, says nothing about who is here.
    const again = await api.readHeaders();
    last = { headers, mark: markOf(headers.filter(([name, value]) => again.get(name) === value)) };
    return last.mark;
  };
}
