import { checkCaps, type Command, type RunCaps, type RunEndReason } from '../core/index.js';
import { requireAgent } from './checks.js';
import type { Conversation } from './conversation.js';
import { createId } from './ids.js';

export async function command(conversation: Conversation, name: Command): Promise<void> {
  const { storage, id } = conversation.ledger;
  if (storage?.command) return storage.command(id, name);
  const { agents, backendState, branchId } = conversation.head;
  const threads = new Map(agents.map((agent) => [conversation.threadKeyFor(agent), conversation.adapterFor(agent)]));
  for (const [key, adapter] of threads) {
    const state = await adapter?.command?.(name, backendState[key]);
    if (state !== undefined) await conversation.dispatch({ type: 'backend-state', key, state, branchId });
  }
}

export async function run(conversation: Conversation, caps: RunCaps = {}): Promise<{ reason: RunEndReason }> {
  checkCaps(caps);
  const id = createId();
  const { turns, rounds, maxTokens, maxCost, stopPhrase } = caps;
  const edit = { type: 'start-run', caps: { turns, rounds, maxTokens, maxCost, stopPhrase } } as const;
  const requested = conversation.request(edit, { id });
  const ended = conversation.until(({ run }) => (run?.id === id ? run.reason : 'stopped'));
  await requested;
  const reason = (await ended) ?? 'stopped';
  // A run that was paused has had further turns since.
  await conversation.untilDone(id);
  return { reason };
}

export function pauseRun(conversation: Conversation, paused: boolean): void {
  if (conversation.head.run?.status !== (paused ? 'running' : 'paused')) return;
  // A server tells its backends itself.
  if (!conversation.ledger.storage?.runsTurns)
    command(conversation, paused ? 'pause' : 'resume').catch((error: unknown) => conversation.reportFault(error));
  void conversation.dispatch({ type: 'pause-run', paused });
}

export async function summarize(conversation: Conversation, summarizerId: string): Promise<void> {
  requireAgent(conversation.head, summarizerId);
  await conversation.request({ type: 'next-turn', summarizerId });
}
