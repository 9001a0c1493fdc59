import { Batches } from './batches.js';
import { asRows, type Database } from './database.js';

export interface ChangeRecord {
  /** The conversation's. */
  latestRevision: number | null;
  /** Set if a message has that id. */
  messageDepth: number | null;
  /** The write that held the change, and who made it. */
  revision: number | null;
  personId: string | null;
  place: string | null;
}

const LOOK_UP = `
  select (select revision from roundtable_conversations where key = asked.conversation) as "latestRevision",
    (select depth from roundtable_messages where conversation = asked.conversation and id = asked.message_id) as "messageDepth",
    made.revision, made.person as "personId",
    (select place from roundtable_places where person = made.person) as place
  from (
    select cast(key as integer) as ordinal, value ->> 'key' as conversation, value ->> 'id' as change_id,
      value ->> 'messageId' as message_id
    from json_each($1)
  ) as asked
  left join roundtable_changes as made on made.conversation = asked.conversation and made.id = asked.change_id
  order by ordinal`;

/** Makes the function that tells what is stored under the id that a client chose for a change. */
export function changesKnownTo(database: Database): (key: string, id: string) => Promise<ChangeRecord> {
  const lookUps = new Batches((asked: object[]) => database.query<ChangeRecord>(LOOK_UP, [asRows(asked)]));
  return (key, id) => lookUps.add({ key, id, messageId: JSON.stringify(id) });
}
