import type * as Mcp from '@modelcontextprotocol/client';
import type { Json, ToolContext } from '../../core/index.js';
import { within } from '../../http/index.js';
import type { McpServer } from '../mcp-servers.js';
import { Queue } from '../queue.js';
import { connect, NO_ANSWER, type McpConnection, type McpLibrary } from './client.js';
import { problems } from './problems.js';

/** How long a turn waits for a server's tools. One that is slower can still make it for a later turn. */
const WAIT_MS = 5000;
const CONNECTING = { timeout: 30_000 };
/** The library's limit would count the time that the person spends on a form, so a call keeps its own. */
const NO_TIMEOUT = 2 ** 31 - 1;

/** One conversation's use of one server. */
export class Session {
  readonly server: McpServer;
  readonly #library: McpLibrary;
  /** Before 2026-07-28 a server's question does not say which call it is for, so calls go one at a time. */
  readonly #calls = new Queue();
  #ask?: ToolContext['ask'];
  #connection?: Promise<McpConnection>;
  #listing?: Promise<Mcp.Tool[]>;
  #isClosed = false;

  constructor(server: McpServer, library: McpLibrary) {
    this.server = server;
    this.#library = library;
  }

  /** Turns that ask meanwhile share the request and its deadline, so a server that hangs holds up only the first. */
  listTools(): Promise<Mcp.Tool[]> {
    return (this.#listing ??= within(
      WAIT_MS,
      this.#list().finally(() => (this.#listing = undefined)),
      () => {
        throw new Error(`It has not answered in ${WAIT_MS / 1000} s.`);
      },
    ));
  }

  /** Sends the call once, whatever becomes of it. */
  call(tool: Mcp.Tool, input: Json, context: ToolContext): Promise<Mcp.CallToolResult> {
    return this.#calls.run(async () => {
      context.signal.throwIfAborted();
      const { client } = await this.#connect().catch((cause: unknown) => {
        throw problems.error('mcp-not-reached', undefined, { cause });
      });
      try {
        return await this.#send(client, tool, input, context);
      } catch (error) {
        throw this.#explain(error);
      }
    });
  }

  close(): void {
    this.#isClosed = true;
    this.#disconnect();
  }

  async #list(): Promise<Mcp.Tool[]> {
    const wasConnected = !!this.#connection;
    const { client } = await this.#connect();
    try {
      return (await client.listTools(undefined, CONNECTING)).tools;
    } catch (error) {
      this.#disconnect();
      // A server that was restarted has forgotten the session.
      if (wasConnected) return this.#list();
      throw error;
    }
  }

  async #send(client: Mcp.Client, tool: Mcp.Tool, input: Json, context: ToolContext): Promise<Mcp.CallToolResult> {
    const { timeout = 120_000 } = this.server;
    const controller = new AbortController();
    const abort = (): void => controller.abort();
    let timer: ReturnType<typeof setTimeout> | undefined;
    let questions = 0;
    function watch(): void {
      clearTimeout(timer);
      if (questions === 0) timer = setTimeout(abort, Math.min(timeout, NO_TIMEOUT));
    }
    const ask: ToolContext['ask'] = async (question) => {
      questions += 1;
      watch();
      const answer = await context.ask(question);
      questions -= 1;
      if (this.#ask === ask) watch();
      return answer;
    };

    this.#ask = ask;
    context.signal.addEventListener('abort', abort);
    watch();
    try {
      context.signal.throwIfAborted();
      const params = { name: tool.name, arguments: input as Record<string, unknown> };
      return await client.callTool(params, {
        // A result that strays from its schema is still what happened.
        toolDefinition: { ...tool, outputSchema: undefined },
        signal: controller.signal,
        timeout: NO_TIMEOUT,
        onprogress({ message, progress, total }) {
          watch();
          context.progress(message ?? [progress, total ?? []].flat().join(' / '));
        },
      });
    } finally {
      clearTimeout(timer);
      context.signal.removeEventListener('abort', abort);
      this.#ask = undefined;
    }
  }

  /** The library's own errors may quote an address, so they are only the cause. */
  #explain(cause: unknown): Error {
    const { ProtocolError, ProtocolErrorCode, SdkHttpError } = this.#library;
    if (cause instanceof ProtocolError && cause.code !== NO_ANSWER.code) {
      // The model can act on what is wrong with its arguments. Other words are about the server's insides.
      const isAboutArguments = cause.code === ProtocolErrorCode.InvalidParams;
      if (!isAboutArguments) console.warn('agent-roundtable: an MCP server failed on a call.', cause);
      return problems.error('mcp-failed', { reason: isAboutArguments ? cause.message : cause.code }, { cause });
    }
    const status = cause instanceof SdkHttpError ? cause.status : 0;
    // Past these, a gateway may have lost the answer of a server that did the work.
    if (status < 400 || status === 408 || status >= 499) return problems.error('mcp-answer-lost', undefined, { cause });
    // The session is over.
    if (status === 404) this.#disconnect();
    return problems.error('mcp-refused', { status }, { cause });
  }

  async #connect(): Promise<McpConnection> {
    if (this.#isClosed) throw new Error('The session is closed.');
    const ask: ToolContext['ask'] = async (question) => (await this.#ask?.(question)) ?? null;
    const connecting = (this.#connection ??= connect(this.server, this.#library, ask, CONNECTING));
    try {
      return await connecting;
    } catch (error) {
      if (this.#connection === connecting) this.#connection = undefined;
      throw error;
    }
  }

  #disconnect(): void {
    // Whoever asked for the connection has heard if it failed.
    this.#connection?.then(({ close }) => close()).catch(() => undefined);
    this.#connection = undefined;
  }
}
