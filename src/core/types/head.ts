import type { Handover } from '../handovers.js';
import type { Failure } from '../problem.js';
import type { Agent, AgentInput } from './agents.js';
import type { Job, WaitingMessage } from './jobs.js';
import type { Memory, Rotation } from './messages.js';
import type { Json, SettingsByMode } from './json.js';
import type { Origin } from './origins.js';
import type { Run } from './runs.js';
import type { Stats } from './stats.js';

export const FORMAT = 2;

/** What a model turned out not to take. */
export interface ModelLimits {
  /** The largest request to send, in estimated tokens. */
  tokens?: number;
  /** The most pictures to send, unless the last message has more. */
  pictures?: number;
  textOnly?: boolean;
  /** When this was last learnt. ISO 8601. */
  at: string;
}

export interface AgentUpdateEvent {
  agentId: string;
  turnId: string;
  status: 'thinking' | 'streaming' | 'complete' | 'stopped' | 'error';
}

/** What one write did, for the other stores on the same conversation. */
export interface WriteSummary {
  revision: number;
  /** The least depth among the messages written, if any. */
  from?: number;
  events?: readonly AgentUpdateEvent[];
}

/** A field of the agent with `agentId`, or a setting of `mode`. */
export interface SettingPlace {
  agentId?: string;
  mode?: string;
  field: string;
}

/** Everything about a conversation but its messages. Its size does not depend on their number. */
export interface Head {
  format: number;
  /** Goes up by one with each write. 0 means never stored. */
  revision: number;
  title: string;
  /** Whether the person gave the title, which is otherwise made from the opening message. */
  renamed?: boolean;
  /** On the server, who that was. */
  renamedBy?: string;
  updatedAt: string;
  /** In rotation order. */
  agents: readonly Agent[];
  /** What the page's author last asked for, to tell their edits from the person's. */
  seed: { agents: readonly AgentInput[]; mode?: string; modeSettings?: SettingsByMode };
  mode: string;
  /** Those that differ from the modes' defaults. */
  modeSettings?: SettingsByMode;
  /** On the server: who typed the agents' texts and the modes' settings, also replaced ones. `mark` stands for the value. */
  typists?: readonly (SettingPlace & { personId: string; mark?: string })[];
  /** Why the mode could not choose the latest speaker in its own way. */
  fallback?: Failure;
  /** The mode has handed the floor back to the person. */
  handedBack?: boolean;
  /** The latest calls for a person, and the comings and goings of staff, oldest first. */
  handovers?: readonly Handover[];
  /** Counts the times that agents joined after the first message. */
  joins?: number;
  modeState?: Json;
  /** Whether the enabled agent was chosen by the person. */
  picked: boolean;
  /** The round of the latest message. `currentRound` gives that of the next. */
  round: number;
  last?: Rotation['last'];
  /** The last message of the active branch, and the number of messages on it. */
  leafId: string | null;
  length: number;
  /** The person's first message that is not a whisper. */
  opening?: { id: string; depth: number };
  /** Whether any message was ever deleted. */
  hasDeleted?: boolean;
  /** How many of the `length` places on the active branch are those of deleted messages. */
  deletedCount?: number;
  /** Changes whenever the past does, so that a backend which keeps history starts a new thread. */
  branchId: string;
  job?: Job;
  /** What a stopped or failed job had left to do. Retry and Skip take it up. */
  stalled?: Pick<Job, 'owed' | 'directed' | 'continues' | 'aside' | 'skipped'>;
  waiting: readonly WaitingMessage[];
  run?: Run;
  stats: Stats;
  /** On the server, by person: what the answers to their whispers add to `stats`. */
  whisperStats?: Readonly<Record<string, Stats>>;
  memory?: Memory;
  origins?: readonly Origin[];
  /** What a turn of the latest request had to do without. Every store on the conversation shows it. */
  notice?: { id: string; kind: 'fault' | 'trimmed'; failure: Failure };
  /** What adapters asked to have kept. */
  backendState: Readonly<Record<string, Json>>;
  /** By backend and model. */
  modelLimits?: Readonly<Record<string, ModelLimits>>;
  /** The latest changes, so that one sent twice applies once. */
  changeIds: readonly string[];
  writes: readonly WriteSummary[];
}
