/** The answers to a person's whispers are counted apart, and added to the totals for that person alone. */
import { addUsage, NO_USAGE, type Head, type Stats } from '../../core/index.js';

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
