import type { Usage } from './usage.js';

export interface Health {
  /** From 0 to 100. */
  score: number;
  /** Set when the score is our own measure of repetition and not the backend's. */
  local?: true;
}

export interface AgentStats {
  name: string;
  turns: number;
  characters: number;
  usage: Usage;
  /** In how many decisions it took part, and how. */
  record?: Readonly<Record<'decisions' | 'majority' | 'dissent' | 'changed', number>>;
}

export interface RoundStats {
  round: number;
  usage: Usage;
  health?: number;
}

/** Totals that outlive replaced and deleted replies. */
export interface Stats {
  usage: Usage;
  health: Health | null;
  agents: Readonly<Record<string, AgentStats>>;
  /** The latest rounds, oldest first. */
  rounds: readonly RoundStats[];
}
