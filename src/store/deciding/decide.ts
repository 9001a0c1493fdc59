import { checkVoters, idsOf, optionsOf, unmutedOf, type PlanContext, type TurnPlan } from '../../core/index.js';
import { planRanking } from './ranking.js';
import { planVote } from './vote.js';

export function planDecision(context: PlanContext): TurnPlan {
  const { agents, settings, continuing } = context;
  const voterIds = idsOf(unmutedOf(agents));
  const refusal = continuing ? undefined : checkVoters(voterIds.length, settings);
  if (refusal) return { speakers: [], refusal };
  const options = optionsOf(settings);
  if (options.length === 0) return planRanking(context, voterIds);
  return planVote(context, { voterIds, options, question: 'The latest question is put to a vote.' });
}
