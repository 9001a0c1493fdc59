import { createId } from '../../store/index.js';
import type { Database, Statement } from './database.js';

export type Outcome = 'stored' | 'conflict' | 'duplicate';

/** One revision of one conversation, with its records as JSON. */
export interface Write {
  key: string;
  revision: number;
  head: string;
  summary: string;
  cleared: boolean;
  messages: readonly { id: string; depth: number; record: string }[];
  /** Those that people made. Each is stored once, however often it is sent. */
  changes: readonly { id: string; person: string }[];
  /** Whether other instances have to hear of it. */
  isNews: boolean;
}

/** The rows of `$1` whose head this transaction has written, which `$2` tells. */
const WRITTEN = `from json_each($1) as item, roundtable_conversations as stored
  where stored.key = item.value ->> 'key' and stored.write_id = $2`;

const INSERT_HEADS = `
  insert into roundtable_conversations (key, revision, head, summary, write_id)
  select value ->> 'key', 1, value ->> 'head', value ->> 'summary', $2 from json_each($1) where true
  on conflict do nothing returning key`;

const UPDATE_HEADS = `
  update roundtable_conversations
  set revision = revision + 1, head = item.head, summary = item.summary, write_id = $2
  from (
    select value ->> 'key' as conversation, cast(value ->> 'revision' as integer) as next_revision,
      value ->> 'head' as head, value ->> 'summary' as summary, value -> 'changes' as changes
    from json_each($1)
  ) as item
  where key = item.conversation and revision = item.next_revision - 1 and not exists (
    select 1 from json_each(item.changes) as wanted where (
      select 1 from roundtable_changes as made
      where made.conversation = item.conversation and made.id = wanted.value ->> 'id'
    ) is not null
  )
  returning key`;

const CLEAR_MESSAGES = `delete from roundtable_messages where conversation in (select stored.key ${WRITTEN})`;

const PUT_MESSAGES = `
  insert into roundtable_messages (conversation, id, depth, record)
  select stored.key, value ->> 'id', cast(value ->> 'depth' as integer), value ->> 'record' ${WRITTEN}
  on conflict (conversation, id) do update set depth = excluded.depth, record = excluded.record`;

const PUT_CHANGES = `
  insert into roundtable_changes (conversation, id, person, revision)
  select stored.key, value ->> 'id', value ->> 'person', stored.revision ${WRITTEN}`;

const PUT_MEMBERS = `
  insert into roundtable_members (conversation, person) select stored.key, value ->> 'person' ${WRITTEN}
  on conflict do nothing`;

function asRows(rows: readonly object[]): string {
  return JSON.stringify({ ...rows });
}

/** Why a write was not stored. */
async function obstacleTo({ key, revision, changes }: Write, database: Database): Promise<Outcome> {
  const duplicates = await database.query(
    `select 1 from json_each($3) as wanted, roundtable_changes as made, roundtable_conversations as stored
     where made.conversation = $1 and made.id = wanted.value ->> 'id' and stored.key = $1 and stored.revision = $2`,
    [key, revision - 1, asRows(changes)],
  );
  return duplicates.length > 0 ? 'duplicate' : 'conflict';
}

/** Stores writes to different conversations in one transaction, which `notices` are part of. */
export async function storeWrites(
  database: Database,
  writes: readonly Write[],
  notices: readonly Statement[],
): Promise<Outcome[]> {
  const writeId = createId();
  const step = (sql: string, rows: readonly object[]): Statement[] =>
    rows.length > 0 ? [[sql, [asRows(rows), writeId]]] : [];
  const heads = writes.map(({ key, revision, head, summary, changes }) => ({
    key,
    revision,
    head,
    summary,
    changes: { ...changes },
  }));
  const created = heads.filter(({ revision }) => revision === 1);
  const updated = heads.filter(({ revision }) => revision > 1);
  const cleared = writes.flatMap(({ key, cleared }) => (cleared ? { key } : []));
  const messages = writes.flatMap(({ key, messages }) => messages.map((message) => ({ key, ...message })));
  const changes = writes.flatMap(({ key, changes }) => changes.map((change) => ({ key, ...change })));

  const answers = await database.transaction<{ key?: string }>([
    ...step(INSERT_HEADS, created),
    ...step(UPDATE_HEADS, updated),
    ...step(CLEAR_MESSAGES, cleared),
    ...step(PUT_MESSAGES, messages),
    ...step(PUT_CHANGES, changes),
    ...step(PUT_MEMBERS, changes),
    ...notices,
  ]);
  const stored = new Set(answers.flat().map(({ key }) => key));
  return Promise.all(writes.map((write) => (stored.has(write.key) ? 'stored' : obstacleTo(write, database))));
}
