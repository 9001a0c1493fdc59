/** Code counts the ballots, and never a model. */
import { type Ballot, type Count, type DecisionRule, type Tally } from '../../core/index.js';

export function tallyOf(candidates: readonly string[], ballots: readonly Ballot[]): Tally {
  return Object.fromEntries(
    candidates.map((candidate) => [candidate, ballots.filter(({ choice }) => choice === candidate).length]),
  );
}

/** The highest score leads. `agrees` tells whether a ballot is content with the leader. */
function conclude(
  ballots: readonly Ballot[],
  rule: DecisionRule,
  scores: readonly (readonly [string, number])[],
  agrees: (ballot: Ballot, leader: string) => boolean,
): Omit<Count, 'tally'> {
  const cast = ballots.filter(({ choice }) => choice !== null);
  const best = Math.max(...scores.map(([, score]) => score));
  const leaders = scores.flatMap(([candidate, score]) => (score === best ? candidate : []));
  const [leader] = leaders;
  if (leader === undefined || cast.length === 0 || 2 * cast.length < ballots.length)
    return { choice: null, outcome: 'too-few-ballots', dissent: [] };
  if (leaders.length > 1) return { choice: null, outcome: 'tie', tied: leaders, dissent: [] };

  const dissent = cast.filter((ballot) => !agrees(ballot, leader)).map(({ agentId }) => agentId);
  const isBlocked = rule === 'unanimous' && dissent.length > 0;
  return isBlocked
    ? { choice: null, outcome: 'not-unanimous', dissent }
    : { choice: leader, outcome: 'decided', dissent };
}

/** Most votes. There is a ballot for everyone who was asked, abstentions included. */
export function countVotes(options: readonly string[], ballots: readonly Ballot[], rule: DecisionRule): Count {
  const tally = tallyOf(options, ballots);
  const scores = options.map((option) => [option, tally[option] ?? 0] as const);
  return { ...conclude(ballots, rule, scores, ({ choice }, leader) => choice === leader), tally };
}

/** The best mean place on the ballots that ranked an answer. Its author could not rank it, and so does not dissent. */
export function countRankings(authorIds: readonly string[], ballots: readonly Ballot[], rule: DecisionRule): Count {
  const means = authorIds.flatMap((id) => {
    const places = ballots.map(({ ranking = [] }) => ranking.indexOf(id) + 1).filter(Boolean);
    return places.length > 0 ? [[id, places.reduce((sum, place) => sum + place) / places.length] as const] : [];
  });
  const scores = means.map(([id, mean]) => [id, -mean] as const);
  const count = conclude(ballots, rule, scores, ({ agentId, choice }, leader) => [agentId, choice].includes(leader));
  return { ...count, tally: tallyOf(authorIds, ballots), places: Object.fromEntries(means) };
}
