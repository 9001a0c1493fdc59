import { historyOf, isVisible, type History, type Message } from '../../core/index.js';
import type { TurnRun } from './turn-run.js';

/** Kept, so that only the first use waits for it. */
let long: typeof import('./long-history.js') | undefined;

/** Whether `other` was written before `message`. Parallel answers do not see each other. */
export function precedes(other: Message, { depth, groupId }: Message): boolean {
  return other.depth < depth && !(groupId && other.groupId === groupId);
}

/** What the agent of a turn may see. If the code for a long history does not load, that is the latest messages. */
export async function historyFor(run: TurnRun, viewerId: string | undefined, maxMessages: number): Promise<History> {
  const { conversation, agent, message } = run;
  const { head, thread } = conversation.state;
  const isPartlyLoaded = thread.length < head.length;
  if (agent.historyTokens || isPartlyLoaded || message.depth > maxMessages) {
    long ??= await import('./long-history.js').catch(() => undefined);
    if (long) return long.longHistory(run, viewerId, maxMessages);
  }
  const visible = thread.filter((other) => precedes(other, message) && isVisible(other, viewerId));
  return historyOf(visible.slice(-maxMessages), isPartlyLoaded || visible.length > maxMessages);
}
