import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export const sse = (...events) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('');

export const bytesOf = (body) => [...Buffer.from(body)].map((byte) => Uint8Array.of(byte));

/** A `fetch` that answers with these pieces, one for each read, and keeps its requests in `calls`. */
export function replay(pieces, { status = 200, headers, staysOpen = false } = {}) {
  const fetch = async (url, init) => {
    fetch.calls.push({ url, ...init, body: init.body && JSON.parse(init.body) });
    const queue = [pieces].flat().values();
    const body = new ReadableStream({
      start: (controller) => init.signal.addEventListener('abort', () => controller.error(init.signal.reason)),
      pull(controller) {
        const { done, value } = queue.next();
        if (!done) controller.enqueue(Buffer.from(value));
        else if (!staysOpen) controller.close();
      },
    });
    return new Response(body, { status, headers });
  };
  fetch.calls = [];
  return fetch;
}

/** Serves on loopback until the test ends. Each request is `{ method, url, headers, body, closed }`. */
export async function serve(handle) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const { method, url, headers } = incoming;
    const closed = once(response, 'close');
    const request = { method, url, headers, closed, body: await json(incoming).catch(() => undefined) };
    requests.push(request);
    await handle(request, response, requests.length);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { origin: `http://127.0.0.1:${server.address().port}`, requests };
}
