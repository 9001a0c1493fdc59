import type * as Mcp from '@modelcontextprotocol/client';
import type { Json, ToolContext } from '../../core/index.js';
import { parseEndpoint, readHeaders } from '../../http/index.js';
import type { McpServer } from '../mcp-servers.js';

export type McpLibrary = typeof Mcp;

const GOODBYE_MS = 2000;

/** Stands in for the answer to a request whose stream has ended without one. */
export const NO_ANSWER = { code: -31_000, message: 'The stream ended without an answer.' };

export interface McpConnection {
  client: Mcp.Client;
  close(): void;
}

function transportTo(
  server: McpServer,
  { StreamableHTTPClientTransport, isJSONRPCRequest }: McpLibrary,
): Mcp.StreamableHTTPClientTransport {
  /** The library's own would wait for such an answer until the time is up. */
  class Transport extends StreamableHTTPClientTransport {
    override send(...[message, options]: Parameters<Mcp.StreamableHTTPClientTransport['send']>): Promise<void> {
      if (!isJSONRPCRequest(message) || message.method !== 'tools/call') return super.send(message, options);
      // The client takes only the first answer to a request.
      const onRequestStreamEnd = (): void => this.onmessage?.({ jsonrpc: '2.0', id: message.id, error: NO_ANSWER });
      return super.send(message, { ...options, onRequestStreamEnd });
    }
  }

  return new Transport(parseEndpoint(server.url), {
    async fetch(url, init) {
      const headers = new Headers(init?.headers);
      for (const [name, value] of await readHeaders(server.headers)) if (value) headers.set(name, value);
      return fetch(url, { ...init, headers });
    },
  });
}

/** Connects in the 2026-07-28 revision if the server knows it, and otherwise in an earlier one. */
export async function connect(
  server: McpServer,
  library: McpLibrary,
  ask: ToolContext['ask'],
  options: Mcp.RequestOptions,
): Promise<McpConnection> {
  const client = new library.Client(
    { name: 'agent-roundtable', version: '1' },
    { capabilities: { elicitation: { form: {} } }, versionNegotiation: { mode: 'auto' } },
  );
  client.setRequestHandler('elicitation/create', async ({ params }) => {
    const content =
      'requestedSchema' in params && (await ask({ message: params.message, schema: params.requestedSchema as Json }));
    return content ? { action: 'accept', content: content as Mcp.ElicitResult['content'] } : { action: 'decline' };
  });
  const transport = transportTo(server, library);
  await client.connect(transport, options);
  return {
    client,
    close() {
      // A server that does not hear of it forgets the session by itself.
      const timer = setTimeout(() => void client.close(), GOODBYE_MS);
      void Promise.allSettled([transport.terminateSession()]).then(() => {
        clearTimeout(timer);
        return client.close();
      });
    },
  };
}
