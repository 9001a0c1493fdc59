import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

const DIST = new URL('../../dist/', import.meta.url);

export const MODULE_SCRIPT = '<script type="module" src="/dist/agent-roundtable.js"></script>';

export const AGENTS = ['Atlas', 'Birch', 'Cedar'].map((name) => `<chat-agent name="${name}"></chat-agent>`).join('');

export function roundtable(attributes = '', children = AGENTS) {
  return `<agent-roundtable backend="openai" endpoint="/v1" model="small" ${attributes}>${children}</agent-roundtable>`;
}

export function htmlPage(body) {
  return `<!doctype html><html lang="en"><meta charset="utf-8"><title>Test</title><body>${body}</body></html>`;
}

/**
 * Serves one page, the built files and OpenAI-style chat completions. `reply` is an iterable of text for each request.
 * `files` gets the built files that were fetched, and `requests` the chat requests.
 */
export async function serveWidget(body, { reply = () => ['Hello.'], headers = {} } = {}) {
  const files = new Map();
  const requests = [];

  async function complete(request, response) {
    requests.push({ headers: request.headers, body: await json(request) });
    const send = (choice) => response.write(`data: ${JSON.stringify({ choices: [{ index: 0, ...choice }] })}\n\n`);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for await (const content of reply(requests.at(-1).body)) send({ delta: { content } });
    send({ delta: {}, finish_reason: 'stop' });
    response.end('data: [DONE]\n\n');
  }

  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://localhost');
    response
      .setHeader('access-control-allow-origin', '*')
      .setHeader('access-control-allow-headers', '*, authorization');
    if (request.method === 'POST') return complete(request, response);
    if (pathname === '/')
      return response.writeHead(200, { 'content-type': 'text/html', ...headers }).end(htmlPage(body));
    if (!pathname.startsWith('/dist/')) return response.writeHead(204).end();
    const file = await readFile(new URL(pathname.slice('/dist/'.length), DIST)).catch(() => undefined);
    if (file) files.set(request.url, file);
    response.writeHead(file ? 200 : 404, { 'content-type': 'text/javascript' }).end(file);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));

  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    files,
    requests,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

/** Types a message into the composer and presses Enter. */
export async function say(scope, text) {
  const composer = scope.locator('conversation-panel [part=composer]');
  await composer.fill(text);
  await composer.press('Enter');
}

/** Waits until the page's first roundtable has this many complete replies. */
export function replies(page, count) {
  return page.evaluate(
    (count) =>
      new Promise((resolve) => {
        document.querySelector('agent-roundtable').store.$messages.subscribe((messages) => {
          if (messages.filter(({ role, status }) => role === 'agent' && status === 'complete').length >= count)
            resolve();
        });
      }),
    count,
  );
}

/**
 * Has the page press Stop once its next reply shows this many letters. A press from outside may come too late for a
 * backend that does not wait for the test.
 */
export function stopNextReply(page, letters = 0) {
  return page.locator('conversation-panel').evaluate(({ shadowRoot }, letters) => {
    const observer = new MutationObserver(() => {
      const reply = shadowRoot.querySelector('[part~=agent-message].streaming');
      if (!reply || (reply.querySelector('[part~=body]')?.textContent.length ?? 0) < letters) return;
      observer.disconnect();
      shadowRoot.querySelector('[part~=stop]').click();
    });
    observer.observe(shadowRoot, { subtree: true, childList: true, characterData: true });
  }, letters);
}
