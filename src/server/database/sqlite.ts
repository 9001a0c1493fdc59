import { mkdir, open, writeFile } from 'node:fs/promises';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { checkVersion, type Database } from './database.js';
import { filesAndLists, STAFF_LISTS } from './shared-schema.js';
import { copyFromPglite } from './pglite-copy.js';
import { startSqlite } from './sqlite-thread.js';

/** As `dataDir`, keeps nothing. */
const IN_MEMORY = 'memory://';
const FILE = 'roundtable.sqlite';

const OF_CONVERSATION = 'text not null references roundtable_conversations on update cascade on delete cascade';

/** The tables of postgres-schema.ts. Each entry runs once: add to the end, and never change a released one. */
const MIGRATIONS = [
  [
    `create table roundtable_conversations (
      key text primary key, revision integer not null, write_id text, removed_at text, summary text not null,
      head text not null, updated_at text generated always as (summary ->> 'updatedAt'))`,
    'create index roundtable_removals on roundtable_conversations (removed_at) where removed_at is not null',
    `create table roundtable_messages (
      conversation ${OF_CONVERSATION}, id text not null, depth integer not null, record text not null,
      primary key (conversation, id))`,
    'create index roundtable_depths on roundtable_messages (conversation, depth)',
    `create table roundtable_changes (
      conversation ${OF_CONVERSATION}, id text not null, person text not null, revision integer not null,
      primary key (conversation, id)) without rowid`,
    `create table roundtable_members (
      conversation ${OF_CONVERSATION}, person text not null, primary key (conversation, person)) without rowid`,
    'create index roundtable_people on roundtable_members (person)',
    `create table roundtable_names (
      conversation text not null, name text not null, person text not null,
      primary key (conversation, name)) without rowid`,
    `create table roundtable_spending (
      day integer not null, person text not null, turns integer not null default 0, tokens integer not null default 0,
      primary key (day, person)) without rowid`,
  ],
  filesAndLists('blob'),
  STAFF_LISTS,
];

async function migrate(database: Database): Promise<void> {
  const [stored] = await database.query<{ user_version: number }>('pragma user_version');
  const version = stored?.user_version ?? 0;
  checkVersion(version, MIGRATIONS.length);
  if (version === MIGRATIONS.length) return;
  const steps = [...MIGRATIONS.slice(version).flat(), `pragma user_version = ${MIGRATIONS.length}`];
  await database.transaction(steps.map((sql) => [sql]));
}

/** Returns the database's file, which only this user may read. */
async function prepareFolder(dataDir: string): Promise<string> {
  // A folder that was there may be the project's own.
  if (await mkdir(dataDir, { recursive: true, mode: 0o700 })) await writeFile(join(dataDir, '.gitignore'), '*\n');
  const file = join(dataDir, FILE);
  // Closing a file drops every lock that the process has on it, so one that exists is left alone.
  if (!existsSync(file)) await (await open(file, 'a', 0o600)).close();
  return file;
}

export async function openSqlite(dataDir: string, onError: (error: unknown) => void): Promise<Database> {
  const file = dataDir === IN_MEMORY ? undefined : await prepareFolder(dataDir);
  const database = await startSqlite(file ?? ':memory:', onError).catch((cause: Error & { code?: string }) => {
    if (cause.code !== 'SQLITE_BUSY') throw cause;
    throw new Error('Another server is using it. Stop that one, or set DATABASE_URL to run several.', { cause });
  });
  try {
    await migrate(database);
    if (file) await copyFromPglite(dataDir, database);
    return database;
  } catch (error) {
    await database.close();
    throw error;
  }
}
