import type { Part } from './types.js';

/** Once its turn is over, a tool call that has not ended never will. */
export function withCallsEnded(parts: readonly Part[]): Part[] {
  const isOpen = (part: Part): boolean => part.type === 'tool' && !['done', 'failed', 'denied'].includes(part.state);
  return parts.map((part) => (isOpen(part) ? { ...part, state: 'failed', error: 'The turn ended first.' } : part));
}
