import type * as Mcp from '@modelcontextprotocol/client';
import { isSameJson, ProblemError, type Json, type Message, type Tool, type ToolPart } from '../../core/index.js';
import { BackendError } from '../../http/index.js';
import type { Conversation } from '../conversation.js';
import type { McpServer } from '../mcp-servers.js';
import type { SupplyRequest } from '../runner/supplier.js';
import type { McpLibrary } from './client.js';
import { problems } from './problems.js';
import { readResult } from './result.js';
import { Session } from './session.js';

/** A server may keep state for a session, so no two conversations share one. */
const sessionsByConversation = new WeakMap<Conversation, Map<string, Session>>();

const isSameSource = (first: unknown, second: unknown): boolean => first === second || first?.constructor === Object;

/** Ends those whose server is no longer configured as it was. */
function sessionsOf({ conversation, settings }: SupplyRequest): Map<string, Session> {
  const sessions = sessionsByConversation.get(conversation) ?? new Map<string, Session>();
  if (!sessionsByConversation.has(conversation)) {
    sessionsByConversation.set(conversation, sessions);
    conversation.lifetime.signal.addEventListener('abort', () => sessions.forEach((session) => session.close()));
  }
  for (const [name, session] of sessions) {
    const server = settings.mcpServers?.[name];
    if (isSameJson(session.server, server) && isSameSource(session.server.headers, server?.headers)) continue;
    session.close();
    sessions.delete(name);
  }
  return sessions;
}

/** Models take fewer names than MCP allows. One that is taken gets its server's name in front. */
function freeName(server: string, tool: string, taken: Set<string>): string {
  const plain = (name: string): string => name.replace(/[^\w-]/g, '_').slice(0, 60);
  let name = taken.has(plain(tool)) ? plain(`${server}_${tool}`) : plain(tool);
  for (let count = 2; taken.has(name); count++) name = `${plain(`${server}_${tool}`)}_${count}`;
  taken.add(name);
  return name;
}

const keyOf = (input: Json | undefined): string => JSON.stringify(Object.entries(input ?? {}).sort());

/** A reply that is retried goes on from its calls, some of which may have been left without an answer. */
function lostIn({ parts = [] }: Message, toolName: string): Set<string> {
  const isLost = ({ name, problem }: ToolPart): boolean =>
    name === toolName && ['mcp-answer-lost', 'tool-outcome-unknown'].includes(problem?.code ?? '');
  return new Set(parts.flatMap((part) => (part.type === 'tool' && isLost(part) ? keyOf(part.input) : [])));
}

/** For one turn. What a server says of its own tool, such as that it only reads, spares no approval. */
function toTool(name: string, tool: Mcp.Tool, session: Session, reply: Message): Tool {
  const { needsApproval, shared, private: isPrivate } = session.server;
  const lost = lostIn(reply, name);
  return {
    name,
    label: tool.title ?? tool.annotations?.title,
    description: tool.description ?? '',
    parameters: tool.inputSchema as Json,
    needsApproval: (typeof needsApproval === 'object' ? needsApproval?.[tool.name] : needsApproval) !== false,
    shared,
    private: isPrivate,
    async run(input, context) {
      const key = keyOf(input);
      // A model that is told of a failure tends to try again.
      if (lost.has(key)) throw problems.error('mcp-not-repeated');
      try {
        return readResult(await session.call(tool, input, context), context.cite);
      } catch (error) {
        if (error instanceof ProblemError && error.problem.code === 'mcp-answer-lost') lost.add(key);
        throw error;
      }
    },
  };
}

/** The tools of these servers that the agent may use. A server that fails costs its own, and a notice. */
export async function toolsOf(names: readonly string[], request: SupplyRequest, library: McpLibrary): Promise<Tool[]> {
  const { settings, signal, mayUse, notify } = request;
  signal.throwIfAborted();
  const sessions = sessionsOf(request);
  const unavailable: string[] = [];

  async function list(name: string): Promise<{ server: string; session: Session; tool: Mcp.Tool }[]> {
    const session = sessions.get(name) ?? new Session({ ...settings.mcpServers?.[name] } as McpServer, library);
    sessions.set(name, session);
    try {
      // In one order, so that the start of the prompt stays the same.
      const tools = (await session.listTools()).toSorted((a, b) => (a.name < b.name ? -1 : 1));
      return tools.map((tool) => ({ server: name, session, tool }));
    } catch (error) {
      console.warn(`agent-roundtable: the MCP server "${name}" is not available.`, error);
      if (error instanceof BackendError) notify(problems.failure('mcp-url-invalid', { name }));
      else unavailable.push(name);
      return [];
    }
  }

  const listed = (await Promise.all(names.map(list))).flat();
  if (unavailable.length > 0) notify(problems.failure('mcp-unavailable', { names: unavailable.join(', ') }));
  const taken = new Set(['transfer', ...(settings.tools ?? []).map(({ name }) => name)]);
  return listed.flatMap(({ server, session, tool }) => {
    const isShadowed = taken.has(tool.name);
    const name = freeName(server, tool.name, taken);
    const isAllowed = mayUse(server) || mayUse(name) || (!isShadowed && mayUse(tool.name));
    return isAllowed ? toTool(name, tool, session, request.message) : [];
  });
}
