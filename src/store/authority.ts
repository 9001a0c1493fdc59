import type { Command, Message, StoredValue, TurnReport } from '../core/index.js';

/** The turns that a store is running. */
export interface OwnTurns {
  readonly running: ReadonlyMap<string, { readonly report: TurnReport }>;
  /** Set while a claim is shown that is not in `running` yet. */
  readonly isClaiming: boolean;
}

/**
 * Whoever confirms a conversation's changes: memory, the records in a storage, or a server. It finds them in the
 * ledger's `pending`, and answers through the ledger's `confirm`, `rebase` and `reject`.
 */
export interface Authority {
  /** If not, the store runs the turns. */
  readonly runsTurns: boolean;
  /** Resolves once what is confirmed has been loaded, or the first attempt at that has failed. */
  open(turns?: OwnTurns): Promise<void>;
  /** There is a new pending change. */
  submit(): void;
  /** The confirmed messages of every branch whose depth is at least `from` and below `to`. */
  readMessages(from: number, to: number): Promise<readonly Message[]>;
  /** For one that keeps files apart: the value as a data URL, or as text if it has no media type. */
  readFile?(value: StoredValue): Promise<string> | undefined;
  /** For an authority that has the backends. */
  command?(command: Command): Promise<void>;
  /** Resolves once what is pending has had a last attempt. */
  close(): Promise<void>;
}
