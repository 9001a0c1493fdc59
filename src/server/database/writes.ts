import { createId } from '../../store/index.js';
import { asRows, type Database, type Statement } from './database.js';

const MAX_BATCH_LENGTH = 1_000_000;

export type Outcome = 'stored' | 'conflict' | 'duplicate';

/** One revision of one conversation, with its records as JSON. */
export interface Write {
  key: string;
  revision: number;
  head: string;
  summary: string;
  /** Since when it has waited for a person. */
  calledAt?: string;
  cleared: boolean;
  messages: readonly { id: string; depth: number; record: string }[];
  /** By message id, or `''` for the waiting messages: the files that it names now. */
  files: readonly { holder: string; fileIds: readonly string[] }[];
  /** Those that people made. Each is stored once, however often it is sent. */
  changes: readonly { id: string; person: string; isStaff: 0 | 1 }[];
  /** Whether other instances have to hear of it. */
  isNews: boolean;
}

/** The rows of `$1` whose head this transaction has written, which `$2` tells. */
const WRITTEN = `from json_each($1) as item, roundtable_conversations as stored
  where stored.key = item.value ->> 'key' and stored.write_id = $2`;

const INSERT_HEADS = `
  insert into roundtable_conversations (key, revision, head, summary, payer, called_at, write_id)
  select value ->> 'key', 1, value ->> 'head', value ->> 'summary', value ->> 'payer', value ->> 'calledAt', $2
  from json_each($1) where true
  on conflict do nothing returning key`;

const UPDATE_HEADS = `
  update roundtable_conversations
  set revision = revision + 1, head = item.head, summary = item.summary, write_id = $2,
    payer = coalesce(item.actor, payer), called_at = item.called
  from (
    select value ->> 'key' as conversation, cast(value ->> 'revision' as integer) as next_revision,
      value ->> 'head' as head, value ->> 'summary' as summary, value ->> 'payer' as actor,
      value ->> 'calledAt' as called, value -> 'changes' as changes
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
  insert into roundtable_messages (conversation, id, depth, record, payer)
  select stored.key, value ->> 'id', cast(value ->> 'depth' as integer), value ->> 'record', stored.payer ${WRITTEN}
  on conflict (conversation, id) do update set depth = excluded.depth, record = excluded.record`;

const CLEAR_USES = `
  delete from roundtable_file_uses where conversation in (select stored.key ${WRITTEN}) returning file`;

const END_USES = `
  delete from roundtable_file_uses where (conversation, holder, file) in (
    select used.conversation, used.holder, used.file
    from (select stored.key, value ->> 'holder' as holder, value -> 'kept' as kept ${WRITTEN}) as written
    join roundtable_file_uses as used on used.conversation = written.key and used.holder = written.holder
    where written.kept ->> used.file is null
  ) returning file`;

const PUT_USES = `
  insert into roundtable_file_uses (conversation, holder, file, payer)
  select stored.key, value ->> 'holder', value ->> 'file', stored.payer ${WRITTEN}
    and exists (select 1 from roundtable_files where roundtable_files.id = item.value ->> 'file')
  on conflict do nothing`;

const END_UPLOADS = `
  delete from roundtable_uploads where (conversation, file, person) in (
    select stored.key, value ->> 'file', stored.payer ${WRITTEN}
    union all select stored.key, value ->> 'file', '' ${WRITTEN})`;

const PUT_CHANGES = `
  insert into roundtable_changes (conversation, id, person, revision)
  select stored.key, value ->> 'id', value ->> 'person', stored.revision ${WRITTEN}`;

const PUT_MEMBERS = `
  insert into roundtable_members (conversation, person, is_staff)
  select stored.key, value ->> 'person', cast(value ->> 'isStaff' as integer) ${WRITTEN}
  on conflict do nothing`;

/** Each person's list is then in the order of an index, however long it is. */
const DATE_LISTS = `
  update roundtable_members set updated_at = written.updated_at
  from (select stored.key, stored.updated_at ${WRITTEN}) as written
  where conversation = written.key and roundtable_members.updated_at <> written.updated_at`;

/** How many of these can share a transaction: one for a conversation, and not too much in all. */
export function countStorable(writes: readonly Write[]): number {
  const keys = new Set<string>();
  let length = 0;
  for (const { key, head, messages } of writes) {
    length += messages.reduce((sum, { record }) => sum + record.length, head.length);
    if (keys.has(key) || (keys.size > 0 && length > MAX_BATCH_LENGTH)) break;
    keys.add(key);
  }
  return keys.size;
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

/** Stores writes to different conversations in one transaction, which `notices` are part of. Also tells which files lost a use. */
export async function storeWrites(
  database: Database,
  writes: readonly Write[],
  notices: readonly Statement[],
): Promise<{ outcomes: Outcome[]; freedIds: string[] }> {
  const writeId = createId();
  const step = (sql: string, rows: readonly object[]): Statement[] =>
    rows.length > 0 ? [[sql, [asRows(rows), writeId]]] : [];
  // In the order of their keys, so that two batches take their row locks alike.
  const heads = writes
    .toSorted((first, second) => (first.key < second.key ? -1 : 1))
    .map(({ key, revision, head, summary, calledAt, changes }) => ({
      key,
      revision,
      head,
      summary,
      calledAt,
      payer: changes.at(-1)?.person,
      changes: { ...changes },
    }));
  const created = heads.filter(({ revision }) => revision === 1);
  const updated = heads.filter(({ revision }) => revision > 1);
  const cleared = writes.flatMap(({ key, cleared }) => (cleared ? { key } : []));
  const news = writes.flatMap(({ key, isNews }) => (isNews ? { key } : []));
  const messages = writes.flatMap(({ key, messages }) => messages.map((message) => ({ key, ...message })));
  const changes = writes.flatMap(({ key, changes }) => changes.map((change) => ({ key, ...change })));
  const holders = writes.flatMap(({ key, files }) => files.map((holder) => ({ key, ...holder })));
  const kept = holders.map(({ fileIds, ...holder }) => ({
    ...holder,
    kept: Object.fromEntries(fileIds.map((id) => [id, 1])),
  }));
  const uses = holders.flatMap(({ fileIds, ...holder }) => fileIds.map((file) => ({ ...holder, file })));

  const answers = await database.transaction<{ key?: string; file?: string }>([
    ...step(INSERT_HEADS, created),
    ...step(UPDATE_HEADS, updated),
    ...step(CLEAR_MESSAGES, cleared),
    ...step(PUT_MESSAGES, messages),
    ...step(CLEAR_USES, cleared),
    ...step(END_USES, kept),
    ...step(PUT_USES, uses),
    ...step(END_UPLOADS, uses),
    ...step(PUT_CHANGES, changes),
    ...step(PUT_MEMBERS, changes),
    ...step(DATE_LISTS, news),
    ...notices,
  ]);
  const stored = new Set(answers.flat().map(({ key }) => key));
  const outcomes = writes.map(async (write) => (stored.has(write.key) ? 'stored' : obstacleTo(write, database)));
  return { outcomes: await Promise.all(outcomes), freedIds: answers.flat().flatMap(({ file }) => file ?? []) };
}
