import { EMPTY_STATE, type Draft } from '../state.js';
import type { Health, Message, Usage } from '../types.js';
import { addUsage, NO_USAGE } from '../usage.js';

const KEPT_ROUNDS = 50;

/** Adds a call to the totals. A hidden call has no `replies`; otherwise the usage goes to the last of them. */
export function recordCall(
  draft: Draft,
  usage = NO_USAGE,
  replies: readonly Message[] = [],
  health: Health | null = draft.head.stats.health,
): void {
  const { head } = draft;
  const { stats, round, run } = head;
  const agents = { ...stats.agents };
  for (const reply of replies) {
    const { agentId = '', name, status, text } = reply;
    const before = Object.hasOwn(agents, agentId) ? agents[agentId] : undefined;
    agents[agentId] = {
      name,
      turns: (before?.turns ?? 0) + Number(status === 'complete'),
      characters: (before?.characters ?? 0) + text.length,
      usage: addUsage(before?.usage ?? NO_USAGE, reply === replies.at(-1) ? usage : NO_USAGE),
    };
  }
  const spent = stats.rounds.find((entry) => entry.round === round)?.usage ?? NO_USAGE;
  const rounds = [
    ...stats.rounds.filter((entry) => entry.round < round),
    { round, usage: addUsage(spent, usage), health: health?.score },
    ...stats.rounds.filter((entry) => entry.round > round),
  ];
  const add = (total: Usage): Usage => (usage === NO_USAGE ? total : addUsage(total, usage));
  head.stats = { usage: add(stats.usage), health, agents, rounds: rounds.slice(-KEPT_ROUNDS) };
  if (run && run.status !== 'ended') head.run = { ...run, usage: add(run.usage) };
}

/** Where several people share a conversation, the answers to one's whispers count for that person alone. */
export function recordTurn(draft: Draft, usage: Usage | undefined, replies: readonly Message[], health?: Health): void {
  const { head } = draft;
  const { audience, personId } = replies[0] ?? {};
  if (!audience || !personId) return recordCall(draft, usage, replies, health);
  const own = { ...head, run: undefined, stats: head.whisperStats?.[personId] ?? EMPTY_STATE.head.stats };
  recordCall({ ...draft, head: own }, usage, replies);
  head.whisperStats = { ...head.whisperStats, [personId]: own.stats };
}
