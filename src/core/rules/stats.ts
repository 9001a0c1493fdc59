import type { Decision } from '../decision.js';
import { EMPTY_STATE, unendedRun, type Draft } from '../state.js';
import type { Health, Message, Usage } from '../types/index.js';
import { addUsage, NO_USAGE } from '../usage.js';

const KEPT_ROUNDS = 50;

/** Adds a call to the totals. A hidden call has no `replies`; otherwise the usage goes to the last of them. */
function addToStats(
  draft: Draft,
  usage = NO_USAGE,
  replies: readonly Message[] = [],
  health: Health | null = draft.head.stats.health,
): void {
  const { head } = draft;
  const { stats, round } = head;
  const agents = { ...stats.agents };
  for (const reply of replies) {
    const { agentId = '', name, status, text } = reply;
    const before = Object.hasOwn(agents, agentId) ? agents[agentId] : undefined;
    agents[agentId] = {
      ...before,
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
}

function addToRun({ head }: Draft, usage: Usage | undefined): void {
  const run = unendedRun(head);
  if (usage && run) head.run = { ...run, usage: addUsage(run.usage, usage) };
}

/** For a call that left no message, such as a moderator's. */
export function recordCall(draft: Draft, usage: Usage): void {
  addToStats(draft, usage);
  addToRun(draft, usage);
}

/** Adds a decision to the record of each agent that was asked. */
export function recordDecision(
  { head }: Draft,
  { choice, ballots = [], dissent = [], changed = [] }: Partial<Decision>,
): void {
  const agents = Object.entries(head.stats.agents).map(([id, stats]) => {
    const ballot = ballots.find(({ agentId }) => agentId === id);
    if (!ballot) return [id, stats] as const;
    const before = stats.record ?? { decisions: 0, majority: 0, dissent: 0, changed: 0 };
    const record = {
      decisions: before.decisions + 1,
      majority: before.majority + Number(!!choice && ballot.choice !== null && !dissent.includes(id)),
      dissent: before.dissent + Number(dissent.includes(id)),
      changed: before.changed + Number(changed.includes(id)),
    };
    return [id, { ...stats, record }] as const;
  });
  head.stats = { ...head.stats, agents: Object.fromEntries(agents) };
}

/** Where several people share a conversation, the answers to one's whispers count for that person alone. */
export function recordTurn(draft: Draft, usage: Usage | undefined, replies: readonly Message[], health?: Health): void {
  const { head } = draft;
  const { audience, personId } = replies[0] ?? {};
  const isApart = !!audience && !!personId;
  // A reply that was cut off reports no usage, which says nothing of whether its model has a price.
  const spent =
    usage && replies.at(-1)?.status === 'stopped' ? { ...usage, partial: undefined, cost: usage.cost ?? 0 } : usage;
  if (!isApart || (head.run?.personId === personId && head.run.audience)) addToRun(draft, spent);
  if (!isApart) return addToStats(draft, usage, replies, health);
  const own = { ...head, stats: head.whisperStats?.[personId] ?? EMPTY_STATE.head.stats };
  addToStats({ ...draft, head: own }, usage, replies);
  head.whisperStats = { ...head.whisperStats, [personId]: own.stats };
}
