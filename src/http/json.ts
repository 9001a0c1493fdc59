import { parseOrKeep, type HttpClient, type HttpRequest } from './client.js';

/** Makes a request whose answer is one JSON object. */
export async function requestJson<Body>(client: HttpClient, request: HttpRequest): Promise<Body> {
  const exchange = client(request);
  let text = '';
  try {
    for await (const piece of exchange.text) text += piece;
  } catch (error) {
    throw exchange.redact(error);
  }
  const body = parseOrKeep(text);
  if (body && typeof body === 'object') return body as Body;
  throw new Error(`${request.url.origin} did not answer with JSON. Check the endpoint.`);
}
