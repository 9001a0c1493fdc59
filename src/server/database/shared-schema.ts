/** Also for rows that were copied from an older version. */
export const DATE_MEMBERS = `
  update roundtable_members
  set updated_at = coalesce((select updated_at from roundtable_conversations where key = conversation), '')`;

/** Files, who stores what, and the order of lists: a migration that both databases take alike. */
export function filesAndLists(bytesType: string): string[] {
  return [
    "alter table roundtable_members add updated_at text not null default ''",
    DATE_MEMBERS,
    'create index roundtable_lists on roundtable_members (person, updated_at, conversation)',
    'alter table roundtable_conversations add payer text',
    'alter table roundtable_messages add payer text',
    'create index roundtable_message_sizes on roundtable_messages (payer, (octet_length(record)))',
    'create table roundtable_files (id text primary key, bytes integer not null)',
    `create table roundtable_file_pieces (
      file text not null references roundtable_files on delete cascade, place integer not null,
      data ${bytesType} not null, primary key (file, place))`,
    `create table roundtable_file_uses (
      conversation text not null references roundtable_conversations on update cascade on delete cascade,
      holder text not null, file text not null references roundtable_files, payer text,
      primary key (conversation, holder, file))`,
    'create index roundtable_uses_by_file on roundtable_file_uses (file, conversation)',
    'create index roundtable_uses_by_payer on roundtable_file_uses (payer)',
    `create table roundtable_uploads (
      conversation text not null, file text not null references roundtable_files, person text not null,
      uploaded_at text not null, primary key (conversation, file, person))`,
    'create index roundtable_uploads_by_file on roundtable_uploads (file)',
    'create index roundtable_uploads_by_person on roundtable_uploads (person)',
    'create table roundtable_places (person text primary key, place text not null, since text not null)',
    'create index roundtable_people_by_place on roundtable_places (place)',
  ];
}

/** The list of staff, and who of a conversation's members are staff. */
export const STAFF_LISTS = [
  'alter table roundtable_members add is_staff integer not null default 0',
  'alter table roundtable_conversations add called_at text',
  'create index roundtable_calls on roundtable_conversations (called_at, key) where called_at is not null and removed_at is null',
  'create index roundtable_latest on roundtable_conversations (updated_at, key) where called_at is null and removed_at is null',
];
