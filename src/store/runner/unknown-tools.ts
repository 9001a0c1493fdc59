import type { Agent } from '../../core/index.js';
import type { Settings } from '../types/index.js';

const warned = new Set<string>();

/** Tells the author, once, of a name in an agent's `tools` that stands for nothing. An MCP server may have any tool. */
export function warnOfUnknownTools({ name, tools: listed = [] }: Agent, { tools = [], mcpServers }: Settings): void {
  const known = ['transfer', ...tools.map((tool) => tool.name)];
  const unknown = listed.filter((each) => !known.includes(each));
  const warning = `The "tools" of ${name} name no tool: ${unknown.join(', ')}. There are: ${known.slice(1).join(', ') || 'none'}.`;
  if (mcpServers || unknown.length === 0 || warned.has(warning)) return;
  warned.add(warning);
  console.warn(warning);
}
