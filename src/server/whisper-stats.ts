/** The answers to a person's whispers are counted apart, and added to the totals for that person alone. */
import {
  addUsage,
  EMPTY_STATE,
  findMessage,
  NO_USAGE,
  recordCall,
  shownUsage,
  turnRules,
  updateMessage,
  type Head,
  type Rules,
  type Stats,
  type TurnEdits,
} from '../core/index.js';
import type { Conversation } from '../store/index.js';

const rules: Rules<Pick<TurnEdits, 'finish'>> = {
  finish(draft, report) {
    const { head } = draft;
    const { audience, personId } = findMessage(draft, report.replies[0]?.id) ?? {};
    if (!audience || !personId) return turnRules.finish(draft, report);

    const { stats, round } = head;
    const { usage, health, ...uncounted } = report;
    turnRules.finish(draft, uncounted);
    if (head.stats === stats) return;
    head.stats = stats;

    const replies = report.replies.flatMap(({ id }) => findMessage(draft, id) ?? []);
    updateMessage(draft, replies.at(-1)?.id, (reply) => ({ ...reply, usage: usage && shownUsage(usage) }));
    const own = { ...head, round, run: undefined, stats: head.whisperStats?.[personId] ?? EMPTY_STATE.head.stats };
    recordCall({ ...draft, head: own }, usage, replies);
    head.whisperStats = { ...head.whisperStats, [personId]: own.stats };
  },
};

/** Has the conversation end its turns by the rule above. */
export function countWhispersApart(conversation: Conversation): void {
  const dispatch = conversation.dispatch.bind(conversation);
  conversation.dispatch = (edit, options) => dispatch(edit, edit.type === 'finish' ? { ...options, rules } : options);
}

export function statsFor({ stats, whisperStats }: Head, personId: string): Stats {
  const own = whisperStats?.[personId];
  if (!own) return stats;
  const agents = new Map(Object.entries(stats.agents));
  for (const [id, { name, turns, characters, usage }] of Object.entries(own.agents)) {
    const open = agents.get(id) ?? { name, turns: 0, characters: 0, usage: NO_USAGE };
    agents.set(id, {
      ...open,
      turns: open.turns + turns,
      characters: open.characters + characters,
      usage: addUsage(open.usage, usage),
    });
  }
  const rounds = new Map(stats.rounds.map((entry) => [entry.round, entry]));
  for (const { round, usage } of own.rounds) {
    const open = rounds.get(round) ?? { round, usage: NO_USAGE };
    rounds.set(round, { ...open, usage: addUsage(open.usage, usage) });
  }
  return {
    ...stats,
    usage: addUsage(stats.usage, own.usage),
    agents: Object.fromEntries(agents),
    rounds: [...rounds.values()].sort((first, second) => first.round - second.round),
  };
}
