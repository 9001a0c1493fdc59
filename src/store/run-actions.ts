import type { Command, RunCaps, RunEndReason } from '../core/index.js';
import { audienceOf, whenLoaded } from './acting.js';
import type { Conversation } from './conversation.js';
import { createId } from './ids.js';
import type { Actions } from './types/index.js';

export async function command(conversation: Conversation, name: Command): Promise<void> {
  if (conversation.authority.command) return conversation.authority.command(name);
  const { agents, backendState, branchId } = conversation.head;
  const threads = new Map(agents.map((agent) => [conversation.threadKeyFor(agent), conversation.adapterFor(agent)]));
  for (const [key, adapter] of threads) {
    const state = await adapter?.command?.(name, backendState[key]);
    if (state !== undefined) await conversation.dispatch({ type: 'backend-state', key, state, branchId });
  }
}

async function run(
  conversation: Conversation,
  caps: RunCaps,
  to?: readonly string[],
): Promise<{ reason: RunEndReason }> {
  const id = createId();
  const { turns, rounds, maxTokens, maxCost, stopPhrase } = caps;
  const edit = { type: 'start-run', caps: { turns, rounds, maxTokens, maxCost, stopPhrase }, to } as const;
  const requested = conversation.request(edit, { id });
  const ended = conversation.until(({ run }) => (run?.id === id ? run.reason : 'stopped'));
  await requested;
  const reason = (await ended) ?? 'stopped';
  // A run that was paused has had further turns since.
  await conversation.untilDone(id);
  return { reason };
}

/** Tells the backends that take commands. A server does that itself. */
export function announcePause(conversation: Conversation, paused: boolean): void {
  if (conversation.authority.command) return;
  command(conversation, paused ? 'pause' : 'resume').catch((error: unknown) => conversation.notices.reportFault(error));
}

type RunActions = Pick<Actions, 'run' | 'pauseRun' | 'resumeRun' | 'summarize' | 'command'>;

export function runActions(conversation: Conversation, ready: Promise<void>): RunActions {
  function setPaused(paused: boolean): void {
    if (conversation.head.run?.status !== (paused ? 'running' : 'paused')) return;
    const edit = { type: 'pause-run', paused } as const;
    const refusal = conversation.check(edit);
    if (refusal) return conversation.notices.report('refused', refusal);
    announcePause(conversation, paused);
    void conversation.dispatch(edit, { actor: conversation.actor });
  }

  return {
    run(caps = {}, options) {
      const to = audienceOf(conversation, options);
      return whenLoaded(conversation, ready, () => run(conversation, caps, to));
    },
    summarize(summarizerId, options) {
      const to = audienceOf(conversation, options);
      return whenLoaded(conversation, ready, () => conversation.request({ type: 'next-turn', summarizerId, to }));
    },
    pauseRun: () => void whenLoaded(conversation, ready, () => setPaused(true)),
    resumeRun: () => void whenLoaded(conversation, ready, () => setPaused(false)),
    command: (name) => whenLoaded(conversation, ready, () => command(conversation, name)),
  };
}
