import { resolve } from 'node:path';
import type { Config } from '../config/index.js';
import { unavailable } from '../errors.js';
import { withoutRepeats } from '../without-repeats.js';
import type { Database } from './database.js';
import { openPostgres } from './postgres.js';
import { SqlStorage } from './sql-storage.js';
import { openSqlite } from './sqlite.js';

const DEFAULT_FOLDER = '.roundtable';

/** A failing query is logged, and clients learn only to try again. */
function withQuietFailures(database: Database, onError: Config['onError']): Database {
  const fail = (error: unknown): never => {
    onError(error);
    throw unavailable();
  };
  return {
    ...database,
    query: (...statement) => database.query<never>(...statement).catch(fail),
    transaction: (statements) => database.transaction<never>(statements).catch(fail),
  };
}

export async function openDatabase(config: Config): Promise<{ database: Database; storage: SqlStorage }> {
  const { databaseUrl, dataDir = resolve(DEFAULT_FOLDER), onError } = config;
  let opened: Database | undefined;
  try {
    opened = await (databaseUrl ? openPostgres(databaseUrl, onError) : openSqlite(dataDir, onError));
    const database = withQuietFailures(opened, withoutRepeats(onError));
    const storage = new SqlStorage(database, onError);
    await storage.start();
    return { database, storage };
  } catch (cause) {
    await opened?.close();
    const { message, code } = cause as Error & { code?: string };
    const where = databaseUrl ? 'at DATABASE_URL' : `in ${dataDir}`;
    throw new Error(`The database ${where} cannot be used: ${message || code}`, { cause });
  }
}
