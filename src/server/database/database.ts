export type Query = <Row>(sql: string, values?: readonly unknown[]) => Promise<Row[]>;

/** One connection that lasts, for what PostgreSQL ties to a connection: LISTEN and advisory locks. */
export interface Session {
  query: Query;
  close(): Promise<void>;
}

export interface SessionListener {
  onNotification(payload: string): void;
  onLost(error: unknown): void;
}

/** PostgreSQL, embedded or not. Each statement is a transaction of its own. */
export interface Database {
  /** Whether other instances can be using it. */
  isShared: boolean;
  query: Query;
  /** Runs several statements as one transaction. */
  exec(sql: string): Promise<void>;
  openSession(listener: SessionListener): Promise<Session>;
  close(): Promise<void>;
}
