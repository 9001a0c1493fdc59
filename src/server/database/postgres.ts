import { peer } from '../errors.js';
import type { Database, Query } from './database.js';

const TIMEOUT_MS = 5000;
/** Lets PostgreSQL notice within seconds that an instance's machine has gone, and free its lock. */
const KEEP_ALIVE =
  'set tcp_keepalives_idle = 1; set tcp_keepalives_interval = 1; set tcp_keepalives_count = 3; set tcp_user_timeout = 4000';

export async function openPostgres(connectionString: string, onError: (error: unknown) => void): Promise<Database> {
  const { default: pg } = await peer('pg', import('pg'));
  const options = {
    connectionString,
    application_name: 'agent-roundtable',
    connectionTimeoutMillis: TIMEOUT_MS,
    query_timeout: 6 * TIMEOUT_MS,
    keepAlive: true,
  };
  const pool = new pg.Pool(options).on('error', onError);
  const queryOn =
    (client: Pick<typeof pool, 'query'>): Query =>
    async (sql, values = []) =>
      (await client.query(sql, [...values])).rows;

  return {
    isShared: true,
    query: queryOn(pool),
    exec: async (sql) => void (await pool.query(sql)),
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
