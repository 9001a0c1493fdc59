/** The data of a conversation. All of it is JSON, and `Head` and `Message` are what a storage keeps. */

import type { AgentProfile } from './agent-fields.js';
import type { Handover } from './handovers.js';
import type { Instructions, Origin } from './origin-types.js';
import type { FilePart, Json, Part } from './part-types.js';
import type { Phase, Procedure } from './phases/types.js';
import type { Failure, Problem } from './problem.js';
import type { Run } from './run-types.js';
import type { Usage } from './usage-types.js';

export type { AgentProfile };
export type * from './origin-types.js';
export type * from './part-types.js';
export type * from './run-types.js';
export type * from './usage-types.js';

/** What a page or an extension keeps with a message. No model receives it. */
export type Meta = Readonly<Record<string, Json>>;

export interface Agent extends AgentProfile {
  id: string;
  /** Whether it speaks next. */
  enabled: boolean;
  muted: boolean;
  displayOrder: number;
  /** ISO 8601. */
  addedAt: string;
  /** Its place in the built-in palette, used where there is no `color`. Reordering does not change it. */
  tint: number;
  /** The head's `joins` when it joined. Whispers from before that were to another agent with its id. */
  joined?: number;
}

export type AgentInput = Partial<Agent> & { name: string };

/** An agent as the page's author or the server's config gives it. */
export type AuthorsAgent = Omit<AgentInput, 'instructions'> & { instructions?: Instructions };

export type IdentifiedAgent = AgentInput & { id: string };

/** An agent's place in the rotation. It outlives the agent. */
export type Seat = Pick<Agent, 'id' | 'displayOrder' | 'addedAt'>;

export interface Health {
  /** From 0 to 100. */
  score: number;
  /** Set when the score is our own measure of repetition and not the backend's. */
  local?: true;
}

export type MessageStatus = 'streaming' | 'complete' | 'stopped' | 'interrupted' | 'error';

/** Where the rotation stood, so that a branch can go on from there. */
export interface Rotation {
  round: number;
  /** Who spoke last in this round, and how many turns the round has had. */
  last?: Seat & { turns: number };
  nextId?: string;
  modeState?: Json;
}

/** One of the messages that share a parent, and the end of what followed it. */
export interface Version {
  id: string;
  leafId: string;
  length: number;
}

/** A running summary of the messages that have fallen out of the history. It holds only what everyone may see. */
export interface Memory {
  /** Stays the same as the summary grows. One that is begun afresh, after a change to the past, has another. */
  id: string;
  text: string;
  /** It covers the messages before this depth. */
  until: number;
}

/** What a reply was based on. */
export interface Briefing {
  instructions: string;
  /** Set when a function gave some of them, for the person who was answered. */
  isPersonal?: boolean;
  /** The depths of the messages that it was given, as `[from, to)` ranges. */
  ranges: readonly (readonly [number, number])[];
  /** Set when older messages fell outside the history budget. */
  trimmed?: true;
  /** The `joined` of the agent that it was for. */
  joined?: number;
  /** Where it was trimmed: the depth from which on it was given every message that it may see. */
  start?: number;
  /** What it was given in place of the older messages. */
  memory?: Memory;
  /** Set when older pictures gave way to a line of text: how many of the latest were sent. */
  pictures?: number;
  /** The size of the first request: its estimated tokens, its history's words, and the tokens that the backend counted. */
  size?: { tokens: number; words: number; counted?: number };
}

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

export interface Message {
  id: string;
  role: 'user' | 'agent';
  /** The author's name when the message was written. */
  name: string;
  text: string;
  round: number;
  status: MessageStatus;
  /** `null` for the first message of a branch. */
  parentId: string | null;
  /** How many messages come before it on its branch. */
  depth: number;
  createdAt?: string;
  agentId?: string;
  /** Where several people share a conversation: who wrote it, or whose whisper it answers. */
  personId?: string;
  /** Its writer is one of the server's staff. */
  byStaff?: boolean;
  color?: string;
  tint?: number;
  reasoning?: string;
  /** Everything in order, text included. Absent when there is only `text`: read it through `partsOf`. */
  parts?: readonly Part[];
  turnId?: string;
  /** Shared by answers that were given at once. */
  groupId?: string;
  /** For a whisper and its answer: the only agents that may see it. */
  audience?: readonly string[];
  /** With `audience`: the head's `joins` when that was named. */
  joins?: number;
  /** Left out of what the agents see. */
  excluded?: boolean;
  /** All that remains of a deleted message is its place in the branch. With `versions`, that place is shown. */
  deleted?: boolean;
  /** Text in which the agent spoke for someone else. No agent sees it. */
  aside?: string;
  /** Set on a reply that was asked to sum up. */
  summary?: boolean;
  /** On each message of a request that goes through phases. */
  procedure?: Procedure;
  phase?: Phase;
  /** The checked value of a reply that had a schema. `text` has it in words. */
  output?: Json;
  model?: string;
  usage?: Usage;
  /** How many requests its turn made, where that was more than one. */
  requests?: number;
  /** From 0 to 1: how much of it had been said in the replies just before. */
  repetition?: number;
  /** Why a complete reply ended early. */
  cutOff?: 'length' | 'filter' | 'tool-limit';
  /** The id under which a backend that keeps history holds this reply. */
  backendId?: string;
  /** Why it failed, in words for the person. */
  error?: string;
  /** The same as a code, where the cause is one that has a code. */
  problem?: Problem;
  meta?: Meta;
  /** On the server: the keys that each person set for themselves. A client gets its own within `meta`. */
  metaByPerson?: Readonly<Record<string, Meta>>;
  briefing?: Briefing;
  rotation?: Rotation;
  /** This message and its alternatives, oldest first. Only the copy on the active branch is up to date. */
  versions?: readonly Version[];
}

export type MessageInput = Partial<Message> & Pick<Message, 'role' | 'text'>;

/** What a person asks to have posted. */
export interface Post {
  id: string;
  text: string;
  name: string;
  personId?: string;
  byStaff?: boolean;
  files?: readonly FilePart[];
  /** Agent ids, for a whisper. */
  to?: readonly string[];
  /** With `to`, once it has had to wait: the head's `joins` when they were named. */
  joins?: number;
  /** Whether every unmuted agent answers it. */
  wholeRound?: boolean;
  /** Set when it has no words, and asks this agent to sum up. */
  summarizerId?: string;
  /** Set when it is put to a decision, whatever the mode. */
  decision?: ModeSettings;
}

export interface WaitingMessage extends Post {
  /** It waits for the running turn, for the network, or for the person to press Send. */
  waitsFor: 'turn' | 'network' | 'person';
  /** Someone else has cancelled it. It stays, for its writer alone, until they have taken the words back. */
  returned?: boolean;
  /** The store that took it from the person. */
  owner: string;
}

/** A claimed turn. */
export interface RunningTurn {
  id: string;
  /** Who is speaking, and who was asked to: a backend may name another speaker. */
  agentId: string;
  askedId: string;
  /** Its message; more than one when the backend names speakers. */
  messageIds: readonly string[];
  stopping?: boolean;
  /** The person's answers to approval requests, by tool call id. */
  approvals?: Readonly<Record<string, boolean>>;
  /** And to forms, until the turn has taken them. */
  answers?: readonly { formId: string; answer: Json }[];
}

/** What was asked for: it lasts from a send, retry or run until no more turns follow from it. */
export interface Job {
  id: string;
  /** The store that runs its turns. Nobody else does while that one lives. */
  owner: string;
  /** Empty between turns. */
  turns: readonly RunningTurn[];
  /** Agents that must speak next, whatever the mode would say. */
  directed?: readonly string[];
  /** Agents that have yet to answer the message, with `replies="round"`. */
  owed?: readonly string[];
  /** The messages that the next turns write again. */
  retries?: readonly string[];
  /** Failed replies of this batch that the person has given up. */
  skipped?: readonly string[];
  /** For a private request: the only agents that may see its replies, and who asked. */
  audience?: readonly string[];
  personId?: string;
  /** Its turns move neither the turn nor the round. */
  aside?: boolean;
  /** The next turn sums up. */
  summary?: boolean;
  /** The mode has another phase after the running turns. */
  continues?: boolean;
  /** The person changed who is enabled during the running turn. */
  overridden?: boolean;
  /** How the first unfinished turn of the running batch ended. */
  fault?: 'stopped' | 'error';
  /** Counts up while the owner lives, where the storage cannot tell that itself. */
  pulse?: number;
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

export type ModeSettings = Readonly<Record<string, Json>>;

export type SettingsByMode = Readonly<Record<string, ModeSettings>>;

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

export const FORMAT = 2;
