// The same tools on the official servers of both revisions.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { McpServer as EarlierServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { createMcpHandler, inputRequired, McpServer } from '@modelcontextprotocol/server';
import { onTestFinished } from 'vitest';
import { z } from 'zod';

export const REVISIONS = ['2026-07-28', '2025-11-25'];

const said = (text) => ({ content: [{ type: 'text', text }] });
const questionFor = (room) => ({
  message: `Who takes ${room}?`,
  requestedSchema: { type: 'object', properties: { guest: { type: 'string', title: 'Guest' } }, required: ['guest'] },
});
const booked = (room, { action, content }) => said(`${room}: ${content?.guest ?? action}`);

function withTools(server, book) {
  const search = {
    title: 'Search the docs',
    inputSchema: z.object({ query: z.string() }),
    annotations: { readOnlyHint: true },
  };
  server.registerTool('search', search, ({ query }) => said(`Found ${query}`));
  server.registerTool('book', { inputSchema: z.object({ room: z.string() }) }, book);
  server.registerTool('fail', {}, () => ({ ...said('Sold out'), isError: true }));
  server.registerTool('hang', {}, () => new Promise(() => {}));
  server.registerTool('files.list', {}, () => ({
    content: [
      { type: 'resource_link', uri: 'https://example.test/guide', name: 'Guide' },
      { type: 'image', mimeType: 'image/png', data: 'AAAA' },
    ],
  }));
  return server;
}

const INFO = { name: 'test', version: '1' };

function stateless() {
  const book = ({ room }, { mcpReq: { inputResponses } }) =>
    inputResponses?.who
      ? booked(room, inputResponses.who)
      : inputRequired({ inputRequests: { who: inputRequired.elicit(questionFor(room)) } });
  const handler = createMcpHandler(() => withTools(new McpServer(INFO), book), { legacy: 'reject' });
  return async ({ method, headers }, response, body) => {
    const answer = await handler.fetch(
      new Request('http://localhost/mcp', { method, headers, body: body && JSON.stringify(body) }),
    );
    response.writeHead(answer.status, Object.fromEntries(answer.headers));
    Readable.from(answer.body ?? []).pipe(response);
  };
}

function withSessions(sessions) {
  return async (request, response, body) => {
    const id = request.headers['mcp-session-id'];
    if (id)
      return sessions.has(id) ? sessions.get(id).handleRequest(request, response, body) : response.writeHead(404).end();
    const transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: () => crypto.randomUUID(),
      onsessioninitialized: (id) => void sessions.set(id, transport),
      onsessionclosed: (id) => void sessions.delete(id),
    });
    const server = withTools(new EarlierServer(INFO), async ({ room }, { requestId }) =>
      booked(room, await server.server.elicitInput(questionFor(room), { relatedRequestId: requestId })),
    );
    await server.connect(transport);
    await transport.handleRequest(request, response, body);
  };
}

/** Serves until the test ends. Set `intercept(body, response)` to return true for a request that it has dealt with. */
export async function serveMcp(revision) {
  const mcp = { requests: [], sessions: new Map(), intercept: () => false };
  mcp.calls = () => mcp.requests.filter(({ body }) => body?.method === 'tools/call');
  const handle = revision === REVISIONS[0] ? stateless() : withSessions(mcp.sessions);
  const server = createServer(async (request, response) => {
    for (const name of ['allow-origin', 'allow-methods', 'allow-headers', 'expose-headers'])
      response.setHeader(`access-control-${name}`, '*');
    if (request.method === 'OPTIONS') return response.end();
    const body = await json(request).catch(() => undefined);
    mcp.requests.push({ headers: request.headers, body });
    if (!mcp.intercept(body, response)) await handle(request, response, body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return Object.assign(mcp, { url: `http://127.0.0.1:${server.address().port}/mcp` });
}

/** A model that makes these `[name, input]` calls, one list for each request, and then says "Done.". */
export function callingModel(...steps) {
  const turns = [];
  async function* respond(turn) {
    turns.push(turn);
    const calls = steps[turn.steps.length];
    if (!calls) return yield { type: 'text', text: 'Done.' };
    for (const [index, [name, input = {}]] of calls.entries()) {
      yield { type: 'tool', id: `${turn.steps.length}-${index}`, name, input, state: 'running' };
    }
  }
  return { respond, offered: () => turns.at(-1).tools.map(({ name }) => name) };
}
