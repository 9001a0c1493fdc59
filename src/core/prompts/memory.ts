import type { SeenMessage } from '../adapter.js';
import type { Briefing, Message } from '../types/index.js';

/** The most that a summary takes of a prompt, in estimated tokens. */
export const MEMORY_TOKENS = 600;

/** A history with the summary in place of what is left out, which is after the opening question. */
export function withMemory(
  messages: readonly SeenMessage[],
  { ranges, start = 0, memory }: Omit<Briefing, 'instructions'>,
): SeenMessage[] {
  if (!memory) return [...messages];
  const { id, until, text } = memory;
  const summary: SeenMessage = {
    id: `${id}-${until}`,
    role: 'user',
    name: 'Summary of earlier messages',
    text,
    round: 1,
  };
  const hasOpening = (ranges[0]?.[0] ?? start) < start;
  return messages.toSpliced(Number(hasOpening), 0, summary);
}

/** Whether the summary that a reply was given covers this depth. */
export function hasSummaryOf({ briefing }: Message, depth: number): boolean {
  return (briefing?.memory?.until ?? 0) > depth;
}
