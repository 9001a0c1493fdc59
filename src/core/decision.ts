import type { Usage } from './types/index.js';

export const DECISION_RULES = ['majority', 'unanimous'] as const;

export type DecisionRule = (typeof DECISION_RULES)[number];

export type Ballot = {
  agentId: string;
  /** An option, or the id of the agent whose answer it ranked first. `null` for an abstention. */
  choice: string | null;
  /** For an abstention, what went wrong. */
  reason: string;
  /** Set where the agent answered, but too few others did for a ranking to be asked of it. */
  unasked?: true;
  /** Agent ids, the best answer first. */
  ranking?: readonly string[];
};

export type Tally = Readonly<Record<string, number>>;

/** What the final ballots come to. */
export type Count = {
  /** An option, or the id of the agent whose answer won. `null` where there is no decision. */
  choice: string | null;
  /** `not-unanimous` is dissent under that rule. `unfinished` is never stored: `store.decide` was stopped. */
  outcome: 'decided' | 'tie' | 'not-unanimous' | 'too-few-ballots' | 'unfinished';
  /** The votes for each option, or how often each answer was ranked first. */
  tally: Tally;
  /** For rankings: each answer's mean place, from 1, on the ballots that ranked it. */
  places?: Tally;
  /** Those that share the lead. */
  tied?: readonly string[];
  /** The agents that chose something other than what leads. */
  dissent: readonly string[];
};

export type Decision = Count & {
  /** Absent where answers were ranked. */
  options?: readonly string[];
  /** That of the blind vote. Empty where answers were ranked. */
  firstTally: Tally;
  /** The agents whose second vote differs from their first. */
  changed: readonly string[];
  ballots: readonly Ballot[];
  /** Those of the blind vote, where a second one followed. */
  firstBallots?: readonly Ballot[];
  /** The text of the answer that won. */
  answer?: string;
  /** Who decided, where that is not the whole table. */
  by?: 'judges' | 'person';
  /** By agent id, as they were then. */
  names: Readonly<Record<string, string>>;
  usage: { [Key in keyof Usage]: Usage[Key] };
  requests: number;
};

/** The names of the data parts: a decision, and the question that a debate without judges puts to the person. */
export const DECISION_PART = 'decision';
export const VERDICT_REQUEST_PART = 'verdict-request';
