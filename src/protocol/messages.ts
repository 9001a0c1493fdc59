/** What the server and its clients say to each other. */
import type { Failure, Head, Message, Post, Restrictions, Right, Signal } from '../core/index.js';

/** Carries a visitor's secret where no cookie does. */
export const VISITOR_HEADER = 'x-roundtable-visitor';
/** On a page of a list that goes on: the `cursor` that asks for the next one. */
export const NEXT_PAGE_HEADER = 'x-roundtable-next';
export const HEARTBEAT_MS = 15_000;
/** The most depths that one request for messages may span. */
export const MAX_MESSAGE_SPAN = 1000;
/** Stands for a file's name in `Welcome.fileRefusals`. */
export const FILE_NAME = '{name}';

/** The first event of a stream. */
export interface Welcome {
  type: 'welcome';
  /** Who the server takes this person for. Changes that name it are refused if it is someone else by then. */
  personId: string;
  /** What this person's messages are signed with, unless someone else in the conversation has that name. */
  name: string;
  /** Whether they are known only by a secret that the server or the page made up. */
  isVisitor: boolean;
  /** What they may do, for the same `check` in the page. The stream ends when that changes. */
  rights: Readonly<Record<Right, boolean>>;
  /** Whether there are people who can be called. */
  hasStaff: boolean;
  model?: string;
  /** The models that this person may give an agent. */
  models: readonly string[];
  /** Whether any backend does. */
  takesCommands: boolean;
  /** The largest file that can be uploaded. */
  fileBytes: number;
  /** Why the backends take no such file, or `null` if they do: by media type, for `text`, and for any `other`. */
  fileRefusals: Readonly<Record<string, string | null>>;
}

/** The conversation as this person may see it. `head.writes` holds only what the stream has not told yet. */
export interface Update {
  type: 'update';
  head: Head;
  /** What the client knows from this depth on is out of date. */
  from: number;
  /** The end of the active branch. It may begin after `from`. */
  messages: readonly Message[];
  restrictions: Restrictions;
  /** The agents whose backend has `directsTurns`. */
  directedIds: readonly string[];
}

/** A change as it is posted. */
export interface PostedChange {
  id: string;
  type: string;
  post?: Pick<Post, 'text' | 'to' | 'files'>;
}

export interface MessagePage {
  messages: readonly Message[];
  /** Whether the size limit cut it short. Asking again with `skip` gives the rest. */
  hasMore: boolean;
}

export type StreamEvent = Welcome | Update | Extract<Signal, { type: 'reply' }>;

export interface ErrorBody extends Failure {
  /** Set when the same request will succeed after a short wait. */
  temporary?: boolean;
}
