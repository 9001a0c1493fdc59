import type { ChatModeIntent } from './modes/mode.js';
import type {
  AgentInput,
  AgentProfile,
  Briefing,
  Head,
  Health,
  Json,
  Message,
  MessageInput,
  Part,
  Post,
  RunCaps,
  RunEndReason,
  Usage,
} from './types.js';

export type IdentifiedAgent = AgentInput & { id: string };

/** What a turn has written into one of its messages. */
export interface Reply extends Pick<Message, 'id' | 'aside' | 'cutOff' | 'backendId'> {
  parts: readonly Part[];
}

/** A turn so far. */
export interface TurnReport {
  turnId: string;
  replies: readonly Reply[];
  briefing?: Briefing;
  model?: string;
}

/** Edits of who takes part and whose turn it is. */
export interface RosterEdits {
  seed: { agents?: readonly IdentifiedAgent[]; mode?: string };
  'add-agent': { agent: IdentifiedAgent };
  /** `null` removes a field. */
  'update-agent': { agentId: string; profile: { [Key in keyof AgentProfile]?: AgentProfile[Key] | null } };
  'remove-agent': { agentId: string };
  enable: { agentId: string; enabled: boolean };
  mute: { agentId: string; muted: boolean };
  move: { agentId: string; index: number };
  'set-mode': { mode: string };
  intent: { intent: ChatModeIntent };
}

/** What a person asks of the conversation. */
export interface RequestEdits {
  open: { messages: readonly MessageInput[]; userName?: string };
  send: { post: Omit<Post, 'id'>; offline?: boolean };
  'send-waiting': { waitingId: string; offline?: boolean };
  'cancel-waiting': { waitingId: string };
  'next-turn': { summarizerId?: string };
  retry: { messageIds: readonly string[] };
  /** `agentId` is whose turn the person meant to skip. */
  skip: { agentId?: string };
  stop: { jobId?: string };
  rename: { title: string };
  clear: object;
}

/** What the runner reports. */
export interface TurnEdits {
  start: {
    jobId: string;
    turns: readonly { id: string; agentId: string; model?: string }[];
    plan?: { summary?: boolean; continues?: boolean; state?: Json };
  };
  finish: TurnReport & {
    status: 'complete' | 'stopped' | 'error';
    error?: string;
    usage?: Usage;
    health?: Health;
    repetition?: number;
  };
  /** The job ends between turns. */
  'end-job': { jobId: string; reason: RunEndReason };
}

/** What only some backends and modes give rise to. */
export interface BackendEdits {
  /** With `reuse`, the turn's empty first message goes to this speaker. */
  speaker: { turnId: string; messageId: string; agent: IdentifiedAgent; reuse: boolean };
  approve: { toolCallId: string; approved: boolean; turnId: string };
  'approval-used': { turnId: string; toolCallId: string };
  /** A call that left no message, such as a moderator's. */
  spend: { usage: Usage };
  'backend-state': { key: string; state: Json; branchId: string };
}

/** What lets other stores follow a turn, and take over when its owner is gone. */
export interface SharingEdits {
  progress: TurnReport;
  pulse: object;
  /** The store `ownerId` is gone. */
  abandon: { ownerId: string };
}

export interface RunEdits {
  'start-run': { caps: RunCaps };
  'pause-run': { paused: boolean };
  'end-run': { reason: RunEndReason };
}

export interface PastEdits {
  edit: { messageId: string; text: string; wholeRound?: boolean };
  regenerate: { messageId: string; agentId?: string };
  /** `branch` is the version and all that follows it. */
  'show-version': { messageId: string; branch: readonly Message[] };
  delete: { messageId: string };
  exclude: { messageId: string; excluded: boolean };
  'restore-aside': { messageId: string };
  /** Swaps in another conversation. `messages` holds every branch, and `thread` the end of the active one. */
  replace: { head: Head; messages: readonly Message[]; thread: readonly Message[] };
}

type Edits = RosterEdits & RequestEdits & TurnEdits & BackendEdits & SharingEdits & RunEdits & PastEdits;

/** Edits are absolute ("enable Bo", not "flip Bo"), so that two people's do not cancel out. */
export type Edit = { [Type in keyof Edits]: { type: Type } & Edits[Type] }[keyof Edits];

/** What makes an edit a change: all that `apply` needs from the world outside. */
export interface Stamp {
  id: string;
  /** ISO 8601. */
  at: string;
  /** The store that made it. */
  owner: string;
}

export type Change = Edit & Stamp;
