import { openDB, type DBSchema, type IDBPDatabase, type IDBPTransaction } from 'idb';

const NAME = 'agent-roundtable';
const VERSION = 2;

/** Every key starts with the storage's key and the conversation's id. Heads and messages are JSON text. */
interface Tables extends DBSchema {
  heads: { key: [key: string, id: string]; value: string };
  messages: { key: [key: string, id: string, depth: number, messageId: string]; value: string };
  /** Under a longer key: a draft's files, or a change that has yet to reach a server. */
  drafts: { key: [key: string, id: string, ...rest: string[]]; value: string };
  aside: { key: [key: string, id: string, copy: number]; value: SetAsideCopy };
  /** The bytes of files and large tool results, and as JSON which records name them. */
  values: { key: [key: string, id: string, valueId: string]; value: Uint8Array | string };
}

/** A damaged conversation, exactly as it was found. */
export interface SetAsideCopy {
  /** ISO 8601. */
  at: string;
  head: unknown;
  messages: unknown[];
}

export const TABLES = ['heads', 'messages', 'drafts', 'aside', 'values'] as const;

export type Transaction<Mode extends IDBTransactionMode> = IDBPTransaction<Tables, typeof TABLES, Mode>;

const REASONS: Readonly<Record<string, string>> = {
  QuotaExceededError: 'This browser’s storage is full. Saving resumes when there is room.',
  SecurityError: 'This browser does not let the page store anything.',
  VersionError: 'A newer version of this page has taken over the storage. Reload to get that version.',
};

let opening: Promise<IDBPDatabase<Tables>> | undefined;

function open(): Promise<IDBPDatabase<Tables>> {
  return openDB<Tables>(NAME, VERSION, {
    upgrade(database) {
      for (const table of TABLES) if (!database.objectStoreNames.contains(table)) database.createObjectStore(table);
    },
    blocking: close,
    terminated: close,
  });
}

function close(): void {
  opening?.then((database) => database.close()).catch(() => undefined);
  opening = undefined;
}

/** The browser's error in words for the person. */
export function explained(error: unknown): unknown {
  const reason = REASONS[(error as Error | null)?.name ?? ''];
  return reason ? new Error(reason, { cause: error }) : error;
}

/** Runs `work` in one transaction, which is undone if it throws. Resolves once the transaction is committed. */
export async function transact<Mode extends 'readonly' | 'readwrite', Result>(
  mode: Mode,
  work: (transaction: Transaction<Mode>) => Promise<Result>,
): Promise<Result> {
  let transaction: Transaction<Mode> | undefined;
  try {
    transaction = (await (opening ??= open())).transaction(TABLES, mode);
    return (await Promise.all([work(transaction), transaction.done]))[0];
  } catch (error) {
    // A connection that has failed may stay broken, so the next attempt gets a new one.
    close();
    try {
      transaction?.abort();
    } catch {
      // It had ended already.
    }
    throw explained(transaction?.error ?? error);
  }
}

/** Every key that starts with `prefix`. An array sorts after any string or number. */
export function under(...prefix: string[]): IDBKeyRange {
  return IDBKeyRange.bound(prefix, [...prefix, []]);
}

/** What cannot be read is `null`, which the store takes for damage. */
export function parse<Value>(stored: unknown): Value | null {
  try {
    return JSON.parse(stored as string);
  } catch {
    return null;
  }
}
