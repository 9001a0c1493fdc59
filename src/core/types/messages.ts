import type { Phase, Procedure } from '../phases/types.js';
import type { Problem } from '../problem.js';
import type { Seat } from './agents.js';
import type { Json } from './json.js';
import type { Part } from './parts.js';
import type { Usage } from './usage.js';

/** What a page or an extension keeps with a message. No model receives it. */
export type Meta = Readonly<Record<string, Json>>;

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
