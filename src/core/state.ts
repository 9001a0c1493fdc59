import type { Actor } from './actor.js';
import type { ChatModeHandler } from './modes/mode.js';
import {
  FORMAT,
  type Agent,
  type AgentUpdateEvent,
  type Asker,
  type Head,
  type Json,
  type Message,
  type Run,
  type Stats,
} from './types/index.js';
import { NO_USAGE } from './usage.js';

/** What makes an edit a change: all that `apply` needs from the world outside. */
export interface Stamp {
  id: string;
  /** ISO 8601. */
  at: string;
  /** The store that made it. */
  owner: string;
  /** The person who asked for it, if one did. */
  actor?: Actor;
  /** For a change that asks for turns: who that is to the server's hook, and the page's context at the time. */
  person?: Asker;
  context?: Json;
}

export interface State {
  head: Head;
  /** The loaded end of the active branch, deleted messages included. */
  thread: readonly Message[];
}

/** What a change did besides the new state. */
export interface Effects {
  written: Message[];
  /** Whether all earlier messages go. */
  cleared: boolean;
  events: AgentUpdateEvent[];
}

/** A rule's own copy of the state. It may assign to the draft and to `head`, and never mutates anything deeper. */
export interface Draft extends State, Effects {
  readonly stamp: Stamp;
  readonly mode: ChatModeHandler;
}

/** How many messages a store holds at first. */
export const PAGE_SIZE = 100;

const NO_STATS: Stats = { usage: NO_USAGE, health: null, agents: {}, rounds: [] };

export const EMPTY_STATE: State = {
  thread: [],
  head: {
    format: FORMAT,
    revision: 0,
    title: '',
    updatedAt: '',
    agents: [],
    seed: { agents: [] },
    mode: 'round-robin',
    picked: false,
    round: 1,
    leafId: null,
    length: 0,
    branchId: '',
    waiting: [],
    stats: NO_STATS,
    backendState: {},
    changeIds: [],
    writes: [],
  },
};

export function findAgent({ agents }: Head, id: string | undefined): Agent | undefined {
  return agents.find((agent) => agent.id === id);
}

export function findMessage({ thread }: State, id: string | undefined): Message | undefined {
  return thread.findLast((message) => message.id === id);
}

/** How many places on the branch come before the loaded thread. */
export function countEarlier({ head, thread }: State): number {
  return head.length - thread.length;
}

/** The run, if it is going or paused. */
export function unendedRun({ run }: Head): Run | undefined {
  return run?.status === 'ended' ? undefined : run;
}

export function appendMessage(draft: Draft, fields: Omit<Message, 'parentId' | 'depth' | 'round'>): void {
  const { head } = draft;
  const message = {
    ...fields,
    parentId: head.leafId,
    depth: head.length,
    round: head.round,
    createdAt: draft.stamp.at,
  };
  draft.thread = draft.thread.concat(message);
  draft.written.push(message);
  head.leafId = message.id;
  head.length += 1;
  head.branchId ||= draft.stamp.id;
  noteOpening(head, message);
}

/** The first message that the person wrote to everyone stays in every history, and names the conversation. */
export function noteOpening(head: Head, { id, depth, role, audience, deleted, text }: Message): void {
  if (head.opening || role !== 'user' || audience || deleted) return;
  head.opening = { id, depth };
  head.title ||= titleFrom(text);
}

export function titleFrom(text: string): string {
  const characters = [...text.trim().slice(0, 200).replace(/\s+/g, ' ')];
  return characters.slice(0, 60).join('') + (characters.length > 60 ? '…' : '');
}

export function updateMessage(draft: Draft, id: string | undefined, update: (message: Message) => Message): void {
  const current = findMessage(draft, id);
  if (!current) return;
  const message = update(current);
  // On a long thread this is several times faster than `with`.
  const thread = draft.thread.slice();
  thread[thread.lastIndexOf(current)] = message;
  draft.thread = thread;
  draft.written.push(message);
}
