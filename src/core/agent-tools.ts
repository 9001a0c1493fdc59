import type { Agent, Head } from './types/index.js';

/** Whether the author has said for any agent which tools it may use. */
export function listsTools({ seed }: Head): boolean {
  return seed.agents.some(({ tools }) => tools);
}

/** Whether this agent may use the tool, or the server of tools, with this name. */
export function mayUse(head: Head, { id, tools }: Agent, name: string): boolean {
  if (tools) return tools.includes(name);
  return !listsTools(head) || head.seed.agents.some((authors) => authors.id === id);
}
