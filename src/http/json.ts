import type { HttpClient, HttpRequest } from './client.js';
import { readAll } from './connection.js';

/** Makes a request whose answer is one JSON object. */
export async function requestJson<Body>(client: HttpClient, request: HttpRequest): Promise<Body> {
  const body = await readAll(await client(request));
  if (body && typeof body === 'object') return body as Body;
  throw new Error(`${request.url.origin} did not answer with JSON. Check the endpoint.`);
}
