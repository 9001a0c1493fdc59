import type { HttpClient, HttpRequest } from './client.js';
import type { Connection } from './connection.js';
import { parseOrKeep } from './parse-or-keep.js';

/** The whole body, or about `limit` characters of it: parsed if it is JSON, and otherwise as text. */
export async function readAll({ read, close }: Connection, limit = Infinity): Promise<unknown> {
  let text = '';
  try {
    for (let piece; text.length < limit && (piece = await read()) !== undefined;) text += piece;
  } finally {
    close();
  }
  return parseOrKeep(text);
}

/** Makes a request whose answer is one JSON object. */
export async function requestJson<Body>(client: HttpClient, request: HttpRequest): Promise<Body> {
  const body = await readAll(await client(request));
  if (body && typeof body === 'object') return body as Body;
  throw new Error(`${request.url.origin} did not answer with JSON. Check the endpoint.`);
}
