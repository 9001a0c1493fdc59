/** A run: turns that follow each other without the person. */
import type { Usage } from './usage.js';

export interface RunCaps {
  turns?: number;
  rounds?: number;
  maxTokens?: number;
  /** In dollars. */
  maxCost?: number;
  /** Ends the run when a reply contains it, in any letter case. */
  stopPhrase?: string;
}

export type RunEndReason =
  | 'turns'
  | 'rounds'
  | 'tokens'
  | 'cost'
  | 'unknown-cost'
  | 'stop-phrase'
  | 'circles'
  | 'error'
  | 'stopped'
  | 'interrupted'
  | 'nobody'
  | 'floor-returned';

export interface Run {
  id: string;
  caps: RunCaps;
  status: 'running' | 'paused' | 'ended';
  reason?: RunEndReason;
  /** For a private run: the agents that take its turns and see them, and who asked. */
  audience?: readonly string[];
  personId?: string;
  firstRound: number;
  /** Completed turns. */
  turns: number;
  /** Spent since the run began. */
  usage: Usage;
}
