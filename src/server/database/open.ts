import { resolve } from 'node:path';
import type { Config } from '../config.js';
import { unavailable, withoutRepeats } from '../errors.js';
import type { Database, Query } from './database.js';
import { migrate } from './migrations.js';
import { openPglite } from './pglite.js';
import { openPostgres } from './postgres.js';
import { SqlStorage } from './sql-storage.js';

const DEFAULT_FOLDER = '.roundtable';

/** A failing query is logged, and clients learn only to try again. */
function withQuietFailures(database: Database, onError: Config['onError']): Database {
  const query: Query = async (sql, values) => {
    try {
      return await database.query(sql, values);
    } catch (error) {
      onError(error);
      throw unavailable();
    }
  };
  return { ...database, query };
}

export async function openDatabase(config: Config): Promise<{ database: Database; storage: SqlStorage }> {
  const { databaseUrl, dataDir = resolve(DEFAULT_FOLDER), onError } = config;
  const opened = await (databaseUrl ? openPostgres(databaseUrl, onError) : openPglite(dataDir, onError));
  try {
    await migrate(opened);
    const database = withQuietFailures(opened, withoutRepeats(onError));
    const storage = new SqlStorage(database, onError);
    await storage.start();
    return { database, storage };
  } catch (cause) {
    await opened.close();
    const { message, code } = cause as Error & { code?: string };
    const where = databaseUrl ? 'at DATABASE_URL' : `in ${dataDir}`;
    throw new Error(`The database ${where} cannot be used: ${message || code}`, { cause });
  }
}
