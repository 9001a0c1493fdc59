import type { ClientBase } from 'pg';
import { askToInstall } from '../peers.js';
import type { Database, Query, Statement } from './database.js';
import { migrate } from './postgres-schema.js';

const TIMEOUT_MS = 5000;
/** Lets PostgreSQL notice within seconds that an instance's machine has gone, and free its lock. */
const KEEP_ALIVE =
  'set tcp_keepalives_idle = 1; set tcp_keepalives_interval = 1; set tcp_keepalives_count = 3; set tcp_user_timeout = 4000';

/** An instance that freezes in a transaction must not keep its rows locked. */
const BEGIN = `begin; set local idle_in_transaction_session_timeout = ${TIMEOUT_MS}`;

export async function openPostgres(connectionString: string, onError: (error: unknown) => void): Promise<Database> {
  const { default: pg } = await import('pg').catch(askToInstall('pg'));
  const options = {
    connectionString,
    application_name: 'agent-roundtable',
    connectionTimeoutMillis: TIMEOUT_MS,
    query_timeout: 6 * TIMEOUT_MS,
    keepAlive: true,
  };
  // Counts and sums come as numbers, as they do from SQLite.
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  // Compiling a query takes longer than any of ours runs, and a poor estimate is enough to set it off.
  const onConnect = (client: ClientBase): Promise<unknown> => client.query('set jit = off');
  const pool = new pg.Pool({ ...options, types, onConnect, pipeline: true }).on('error', onError);
  const queryOn =
    (client: Pick<typeof pool, 'query'>): Query =>
    async (sql, values = []) =>
      (await client.query(sql, [...values])).rows;

  async function transaction<Row>(statements: readonly Statement[]): Promise<Row[][]> {
    const client = (await pool.connect()).on('error', onError);
    let isCommitted = false;
    try {
      // All are sent in one write. After one that fails, the rest fail too, and the commit rolls back.
      const all: Statement[] = [[BEGIN], ...statements, ['commit']];
      client.connection.stream.cork();
      const answering = all.map((statement) => queryOn(client)<Row>(...statement));
      client.connection.stream.uncork();
      const answers = await Promise.all(answering);
      isCommitted = true;
      return answers.slice(1, -1);
    } finally {
      // Closing the connection rolls back, also where it no longer answers.
      client.off('error', onError).release(!isCommitted);
    }
  }

  try {
    await migrate(pool);
  } catch (error) {
    await pool.end();
    throw error;
  }

  return {
    query: queryOn(pool),
    transaction,
    close: () => pool.end(),
    async openSession({ onNotification, onLost }) {
      const client = new pg.Client({ ...options, query_timeout: TIMEOUT_MS });
      client.on('error', onLost).on('notification', ({ payload = '' }) => onNotification(payload));
      try {
        await client.connect();
        await client.query(KEEP_ALIVE);
      } catch (error) {
        client.end().catch(() => undefined);
        throw error;
      }
      return { query: queryOn(client), close: () => client.end() };
    },
  };
}
