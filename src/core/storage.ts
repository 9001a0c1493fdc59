import { branchTo, countDeleted } from './branch.js';
import type { Change } from './changes.js';
import type { Handover } from './handovers.js';
import type { Problem } from './problem.js';
import type { FilePart, Head, Message, Part, StoredValue } from './types/index.js';

/** One write. A storage takes all of it or none. */
export interface Commit {
  /** To be written only if the stored revision is `head.revision - 1`, which is 0 when nothing is stored. */
  head: Head;
  /** Each replaces the stored message with its id. */
  messages: readonly Message[];
  /** Whether every stored message is removed first. */
  cleared: boolean;
  /** What led to these records. A storage may ignore them. */
  changes: readonly Change[];
}

export type WriteResult = 'stored' | 'conflict' | { refused: string; problem?: Problem };

/** What the stores on one conversation tell each other. It is JSON, and a storage only passes it on. */
export type Signal =
  | { type: 'written' }
  /** Sent by the storage itself, from `remove`. */
  | { type: 'removed' }
  /** The drafts have been written. */
  | { type: 'drafted' }
  /** A reply in progress: its parts from `index` on, the first one's text going on from `offset`. */
  | { type: 'reply'; messageId: string; index: number; offset: number; parts: readonly Part[] }
  /** Asks for the replies in progress from their start. */
  | { type: 'resend' };

export interface Connection {
  /** Reaches every other connection to this conversation, but not this one. */
  post(signal: Signal): void;
  /** Resolves once the connection of `owner` has closed, however that happened; at once if there is none. */
  whenGone?(owner: string, signal: AbortSignal): Promise<void>;
  close(): void;
}

export interface ConversationSummary {
  id: string;
  title: string;
  updatedAt: string;
  /** The number of messages on the active branch, deleted ones included. */
  length: number;
  /** The head's `deletedCount`, which a list takes off `length`. */
  deletedCount?: number;
  /** The head's `leafId`. Without it, a search reads the head where the branches leave it in doubt. */
  leafId?: string | null;
  /** On a server: the call that waits for a person, or the takeover that lasts. */
  handover?: Handover;
  /** In the list of a server's staff: whose conversation it is, where that is one person's. */
  personId?: string;
  /** Whether the person may rename and delete it, where a server's hook has been asked about it. */
  mayManage?: boolean;
}

/** A part of a list that is too long to be read whole. */
export interface ListPage {
  summaries: readonly ConversationSummary[];
  /** Asks for the page after it, if there is one. */
  next?: string;
}

/** Where conversations are kept. It knows no rules. A method that throws is tried again later. */
export interface ConversationStorage {
  readHead(id: string): Promise<Head | undefined>;
  /** The messages of every branch whose `depth` is at least `from` and below `to`, in any order. */
  readMessages(id: string, from: number, to: number): Promise<readonly Message[]>;
  /** For a storage that keeps files apart from their messages: the value as a data URL, or as text if it has no media type. */
  readFile?(id: string, value: StoredValue): Promise<string>;
  write(id: string, commit: Commit): Promise<WriteResult>;
  /** Joins the stores that have this conversation open. Resolves once the others can tell that `owner` lives. */
  connect?(id: string, owner: string, onSignal: (signal: Signal) => void): Promise<Connection>;
  list?(): Promise<readonly ConversationSummary[]>;
  /** Takes the place of `list`. Without a cursor it gives the first page. */
  listPage?(cursor?: string): Promise<ListPage>;
  /** Removes every trace of the conversation. */
  remove?(id: string): Promise<void>;
  /** For a storage that takes no records back: `remove`, resolving to a function that undoes it. */
  removeUndoably?(id: string): Promise<() => Promise<void>>;
  /** Calls `listener` whenever `list` may have a new answer, and says if all was erased. Returns a function that ends that. */
  watchList?(listener: (isErased?: boolean) => void): () => void;
  /** Keeps a copy of a damaged conversation and stores `rescued` in its place, whatever the revision: both or neither. */
  setAside?(id: string, rescued: Pick<Commit, 'head' | 'messages'>): Promise<void>;
  /** The unsent words of this browser's composers, as one text that the storage need not read. */
  readDraft?(id: string): Promise<string | undefined>;
  writeDraft?(id: string, text: string): Promise<void>;
  /** The files that are attached to them. Each is kept whole, with any fields that are not in its type. */
  readDraftFiles?(id: string): Promise<readonly FilePart[] | undefined>;
  writeDraftFiles?(id: string, files: readonly FilePart[]): Promise<void>;
}

/** A `to` that takes in every message, and still fits a database's 32-bit integer. */
export const EVERY_DEPTH = 2 ** 31 - 1;

/** The head's `deletedCount`. Format 1 did not store one, so there the messages are counted. */
export async function readDeletedCount(
  storage: Pick<ConversationStorage, 'readMessages'>,
  id: string,
  { hasDeleted, deletedCount, leafId = null, length = 0 }: Partial<Head>,
): Promise<number | undefined> {
  if (!hasDeleted || deletedCount !== undefined) return deletedCount;
  return countDeleted(branchTo(await storage.readMessages(id, 0, length), leafId, 0));
}
