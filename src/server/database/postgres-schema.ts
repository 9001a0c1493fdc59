import type { Pool } from 'pg';
import { checkVersion } from './database.js';
import { filesAndLists, STAFF_LISTS } from './shared-schema.js';

/**
 * Each entry runs once, in order. Add to the end, and never change one that has been released.
 * Records are JSON in `text` columns, because `jsonb` refuses \u0000 and lone surrogates.
 */
export const MIGRATIONS = [
  `
  create table roundtable_conversations (
    key text primary key,
    revision integer not null,
    head text not null,
    summary text not null,
    removed_at timestamptz
  ) with (toast_tuple_target = 8160);
  create index on roundtable_conversations (removed_at) where removed_at is not null;
  create table roundtable_messages (
    conversation text not null references roundtable_conversations on update cascade on delete cascade,
    id text not null,
    depth integer not null,
    record text not null,
    primary key (conversation, id)
  );
  create index on roundtable_messages (conversation, depth);
  -- Every change that a person made, so that a retry applies once however late it comes.
  create table roundtable_changes (
    conversation text not null references roundtable_conversations on update cascade on delete cascade,
    id text not null,
    person text not null,
    revision integer not null,
    primary key (conversation, id)
  );
  create table roundtable_members (
    conversation text not null references roundtable_conversations on update cascade on delete cascade,
    person text not null,
    primary key (conversation, person)
  );
  create index on roundtable_members (person);
  create table roundtable_names (
    conversation text not null,
    name text not null,
    person text not null,
    primary key (conversation, name)
  );
  create table roundtable_spending (
    day integer not null,
    person text not null,
    turns bigint not null default 0,
    tokens bigint not null default 0,
    primary key (day, person)
  );

  create function roundtable_write(
    the_key text, new_revision integer, new_head text, new_summary text, cleared boolean,
    message_ids text[], depths integer[], records text[], change_ids text[], people text[],
    channel text, notice text
  ) returns text language plpgsql as $$
  begin
    if new_revision = 1 then
      insert into roundtable_conversations values (the_key, 1, new_head, new_summary) on conflict do nothing;
      if not found then return 'conflict'; end if;
    else
      perform from roundtable_conversations where key = the_key and revision = new_revision - 1 for update;
      if not found then return 'conflict'; end if;
      if cardinality(change_ids) > 0 then
        perform from roundtable_changes where conversation = the_key and id = any (change_ids);
        if found then return 'duplicate'; end if;
      end if;
      update roundtable_conversations set revision = new_revision, head = new_head, summary = new_summary
        where key = the_key;
    end if;
    if cleared then delete from roundtable_messages where conversation = the_key; end if;
    insert into roundtable_messages select the_key, * from unnest(message_ids, depths, records)
      on conflict (conversation, id) do update set depth = excluded.depth, record = excluded.record;
    if cardinality(change_ids) > 0 then
      insert into roundtable_changes select the_key, *, new_revision from unnest(change_ids, people);
      insert into roundtable_members select the_key, * from unnest(people) on conflict do nothing;
    end if;
    if notice is not null then perform pg_notify(channel, notice); end if;
    return 'stored';
  end $$;

  -- Moves a conversation to a key of its own while its removal can be undone, and back.
  create function roundtable_move(old_key text, new_key text, removal timestamptz) returns boolean language plpgsql as $$
  begin
    perform from roundtable_conversations where key = old_key for update;
    if not found then return false; end if;
    if removal is not null then delete from roundtable_conversations where key = new_key; end if;
    if exists (select from roundtable_conversations where key = new_key) then return false; end if;
    update roundtable_conversations set key = new_key, removed_at = removal where key = old_key;
    delete from roundtable_names where conversation = new_key;
    update roundtable_names set conversation = new_key where conversation = old_key;
    return true;
  end $$;

  -- Returns whose allowance is used up, or else adds the turns to both.
  create function roundtable_spend(
    today integer, more_turns integer,
    payer text, payer_turns bigint, payer_tokens bigint, everyone text, all_turns bigint, all_tokens bigint
  ) returns text language plpgsql as $$
  declare exhausted text;
  begin
    if more_turns > 0 then
      insert into roundtable_spending (day, person) values (today, everyone), (today, payer) on conflict do nothing;
      perform from roundtable_spending where day = today and person = everyone for update;
    end if;
    select person into exhausted from roundtable_spending where day = today and person in (payer, everyone) and case
      when person = payer then turns >= payer_turns or tokens >= payer_tokens
      else turns >= all_turns or tokens >= all_tokens end;
    if exhausted is null and more_turns > 0 then
      update roundtable_spending set turns = turns + more_turns where day = today and person in (payer, everyone);
    end if;
    return exhausted;
  end $$;
  `,
  // The functions above stay for the instances of version 0.1 that run on during an upgrade.
  `
  alter table roundtable_conversations
    add write_id text,
    add updated_at text collate "C"
      generated always as (substring(summary from '"updatedAt":"([^"]*)","length":[0-9]+}$')) stored;
  `,
  filesAndLists('bytea').join(';'),
  STAFF_LISTS.join(';'),
];

/** Brings the schema up to date. Instances that start together take turns. */
export async function migrate(pool: Pool): Promise<void> {
  const steps = MIGRATIONS.map(
    (sql, index) => `
      do $migration$ begin
        if not exists (select from roundtable_migrations where version = ${index + 1}) then
          execute $sql$${sql}$sql$;
          insert into roundtable_migrations values (${index + 1});
        end if;
      end $migration$;`,
  );
  await pool.query(`
    select pg_advisory_xact_lock(hashtext('roundtable_migrations'), 0);
    create table if not exists roundtable_migrations (version integer primary key);
    ${steps.join('')}`);
  const { rows } = await pool.query('select max(version) as version from roundtable_migrations');
  checkVersion(rows[0].version, MIGRATIONS.length);
}
