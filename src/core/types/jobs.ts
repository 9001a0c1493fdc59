/** What has been asked for, and is not over yet. */
import type { Json, ModeSettings } from './json.js';
import type { FilePart } from './parts.js';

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
