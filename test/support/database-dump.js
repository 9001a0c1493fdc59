import { cp, rm } from 'node:fs/promises';
import { openDatabase } from '../../src/server/database/index.js';
import { emptyDataDir } from './data-dir.js';

const TABLES = {
  sqlite: "select name from sqlite_master where type = 'table'",
  postgres: "select tablename as name from pg_tables where tablename like 'roundtable%'",
};
const readable = (value) => (value?.byteLength ? Buffer.from(value).toString() : value);

/** Every row of every table of a running server, as text. Its folder is locked, so a copy is read. */
export async function dumpDatabase({ dataDir, databaseUrl }) {
  const copy = await emptyDataDir();
  await cp(dataDir, copy, { recursive: true });
  const { database, storage } = await openDatabase({ dataDir: copy, databaseUrl, onError: console.error });
  const rows = [];
  for (const { name } of await database.query(TABLES[databaseUrl ? 'postgres' : 'sqlite']))
    rows.push(...(await database.query(`select * from ${name}`)));
  await storage.close();
  await database.close();
  await rm(copy, { recursive: true });
  return rows.flatMap(Object.values).map(readable).join('\n');
}
