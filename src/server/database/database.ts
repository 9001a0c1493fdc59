export type Value = string | number | Uint8Array | null;

/**
 * SQL that SQLite and PostgreSQL both take, and its values, as `$1` and so on. A list of rows goes as a JSON object,
 * which `json_each` takes apart in both.
 */
export type Statement = readonly [sql: string, values?: readonly Value[]];

export type Query = <Row>(...statement: Statement) => Promise<Row[]>;

/** One connection that lasts, for what PostgreSQL ties to a connection: LISTEN and advisory locks. */
export interface Session {
  query: Query;
  close(): Promise<void>;
}

export interface SessionListener {
  onNotification(payload: string): void;
  onLost(error: unknown): void;
}

/** SQLite or PostgreSQL, with its schema up to date. What has resolved is on disk. */
export interface Database {
  query: Query;
  /** All of them or none. Resolves to the rows of each. */
  transaction<Row>(statements: readonly Statement[]): Promise<Row[][]>;
  /** Only where other instances can be using it. */
  openSession?(listener: SessionListener): Promise<Session>;
  close(): Promise<void>;
}

export function asRows(rows: readonly object[]): string {
  return JSON.stringify({ ...rows });
}

export function checkVersion(stored: number, known: number): void {
  if (stored > known) throw new Error('A newer version of agent-roundtable has used this database. Update this one.');
}
