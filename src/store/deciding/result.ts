import {
  addUsage,
  DECISION_PART,
  NO_USAGE,
  shownUsage,
  type Ballot,
  type Decision,
  type PastPhase,
  type PlanResult,
  type Tally,
} from '../../core/index.js';

const WHY_NOT = {
  tie: 'it is a tie',
  'not-unanimous': 'it had to be unanimous',
  'too-few-ballots': 'fewer than half of the ballots came in',
  unfinished: 'it was stopped',
};

/** In Markdown, for agents and exports. */
function describeDecision(decision: Decision): string {
  const { choice, outcome, options, tally, places, firstTally, firstBallots, ballots, names, usage, by } = decision;
  const nameOf = (id: string): string => (Object.hasOwn(names, id) ? (names[id] ?? id) : id);
  const label = (candidate: string): string => (options ? candidate : `the answer of ${nameOf(candidate)}`);
  const list = (title: string, figures: Tally): string => {
    const entries = (options ?? Object.keys(figures)).map((key) => `${label(key)}: ${+(figures[key] ?? 0).toFixed(2)}`);
    return entries.length > 0 ? `${title}: ${entries.join(', ')}.` : '';
  };
  const line = ({ agentId, choice: chosen, reason, unasked }: Ballot, index: number): string => {
    if (unasked) return `- ${nameOf(agentId)} was not asked for a ballot: ${reason}`;
    const remarks = [
      chosen === null ? 'abstained' : `chose ${label(chosen)}`,
      decision.dissent.includes(agentId) && 'dissents',
      decision.changed.includes(agentId) && `changed from ${firstBallots?.[index]?.choice}`,
    ];
    // Why a backend failed is nothing for other agents.
    const why = chosen === null ? '' : reason.replace(/\s+/g, ' ');
    return `- ${nameOf(agentId)} ${remarks.filter(Boolean).join(', ')}${why && `: ${why}`}`;
  };
  const cost = usage.cost === null ? '' : ` Cost: ${usage.partial ? 'at least ' : ''}$${usage.cost.toFixed(4)}.`;
  const paragraphs = [
    outcome === 'decided' ? `Decided: ${label(choice ?? '')}.` : `No decision: ${WHY_NOT[outcome]}.`,
    decision.answer,
    by === 'person' ? 'The person was the judge.' : places ? list('Mean places', places) : list('Votes', tally),
    firstBallots && list('At first', firstTally),
    ballots.map(line).join('\n'),
    decision.requests > 0 && `Requests: ${decision.requests}.${cost}`,
  ];
  return paragraphs.filter(Boolean).join('\n\n');
}

/** Adds what the phases cost. */
export function decisionAfter(phases: readonly PastPhase[], found: Omit<Decision, 'usage' | 'requests'>): PlanResult {
  const replies = phases.flatMap((phase) => phase.replies);
  const usages = replies.flatMap(({ usage = NO_USAGE, phase }) => [usage, phase?.spent ?? NO_USAGE]);
  const requests = replies.reduce((sum, reply) => sum + (reply.requests ?? 1), 0);
  const decision: Decision = { ...found, usage: shownUsage(usages.reduce(addUsage, NO_USAGE)), requests };
  return { name: DECISION_PART, heading: 'Decision', data: decision, text: describeDecision(decision) };
}
