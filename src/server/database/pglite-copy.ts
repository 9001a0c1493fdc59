/** Version 0.1 kept its data in PGlite, in the folder `pglite`. */
import { existsSync } from 'node:fs';
import { readFile, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Transaction } from '@electric-sql/pglite';
import { askToInstall } from '../peers.js';
import type { Database, Statement, Value } from './database.js';
import { DATE_MEMBERS } from './shared-schema.js';

/** Conversations come first, since the others refer to them. */
const TABLES = ['conversations', 'messages', 'changes', 'members', 'names', 'spending'].map((it) => `roundtable_${it}`);
/** A message can have megabytes of attachments. */
const ROWS_AT_ONCE = 40;
/** This table exists from the first copied row until the old folder is gone. */
const UNDER_WAY = 'roundtable_copy_under_way';

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as { code?: string }).code === 'EPERM';
  }
}

/** That version's only lock is a file with its process id. */
async function checkStopped(file: string): Promise<void> {
  const pid = existsSync(file) ? Number(await readFile(file, 'utf8')) : 0;
  if (!(pid > 0 && pid !== process.pid && isRunning(pid))) return;
  throw new Error(`An older server, process ${pid}, is using it. Stop it. If that is no such server, delete ${file}.`);
}

async function holdsOtherData(database: Database): Promise<boolean> {
  const rows = await database.query(
    'select 1 from roundtable_conversations where not exists (select 1 from sqlite_schema where name = $1) limit 1',
    [UNDER_WAY],
  );
  return rows.length > 0;
}

function insertion(table: string, row: Record<string, Value | Date>): Statement {
  const values = Object.values(row).map((value) => (value instanceof Date ? value.toISOString() : value));
  return [`insert into ${table} (${Object.keys(row)}) values (${values.map((_, index) => `$${index + 1}`)})`, values];
}

async function copyTable(table: string, source: Transaction, database: Database): Promise<void> {
  await source.exec(`declare ${table} cursor for select * from ${table}`);
  for (;;) {
    const { rows } = await source.query<Record<string, Value | Date>>(`fetch ${ROWS_AT_ONCE} from ${table}`);
    if (rows.length === 0) return;
    await database.transaction(rows.map((row) => insertion(table, row)));
  }
}

async function copyTables(folder: string, database: Database): Promise<void> {
  const { PGlite } = await import('@electric-sql/pglite').catch(askToInstall('@electric-sql/pglite'));
  const old = await PGlite.create(folder);
  try {
    await database.transaction([
      [`create table if not exists ${UNDER_WAY} (unused)`],
      ...TABLES.map((table): Statement => [`delete from ${table}`]),
    ]);
    await old.transaction(async (source) => {
      // A first start that was cut short has left no tables.
      const { rows } = await source.query('select from pg_tables where tablename = $1', [TABLES[0]]);
      if (rows.length > 0) for (const table of TABLES) await copyTable(table, source, database);
    });
    await database.query(DATE_MEMBERS);
  } finally {
    await old.close();
  }
}

/** Moves all of that into `database`. The old folder goes only once the copy is whole, and a broken one begins anew. */
export async function copyFromPglite(dataDir: string, database: Database): Promise<void> {
  const folder = join(dataDir, 'pglite');
  const [copied, lock] = [`${folder}.copied`, join(dataDir, 'server.pid')];
  if (existsSync(folder)) {
    await checkStopped(lock);
    if (await holdsOtherData(database)) {
      throw new Error('It holds both "roundtable.sqlite" and an older version\'s "pglite". Move one of them away.');
    }
    await copyTables(folder, database);
    await rm(lock, { force: true });
    await rename(folder, copied);
  }
  await database.query(`drop table if exists ${UNDER_WAY}`);
  // A copy that stayed would keep what people go on to erase.
  await rm(copied, { recursive: true, force: true });
}
