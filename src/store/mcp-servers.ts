import type { HeaderSource } from '../http/index.js';

/** An MCP server that speaks Streamable HTTP. */
export interface McpServer {
  url: string;
  /** A function is called before each request. */
  headers?: HeaderSource;
  /** `false` runs its tools without asking the person, and `{ search: false }` that one alone. */
  needsApproval?: boolean | Readonly<Record<string, boolean>>;
  /** As for any tool. */
  shared?: boolean;
  private?: boolean;
  /** How long a call may go without a result or a report of progress, in milliseconds. 120,000 by default. */
  timeout?: number;
}

/** By the name that stands for all of a server's tools in an agent's `tools`. */
export type McpServers = Readonly<Record<string, McpServer>>;
