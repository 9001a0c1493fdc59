import type { Database, Statement } from './database.js';
import type { Files } from './files.js';
import { originalKeyOf } from './removals.js';

const JOINED = 'select conversation from roundtable_members where person = $1';

export interface Membership {
  key: string;
  /** Differs from `key` while a deletion can still be undone. */
  originalKey: string;
  /** Whether they took part as staff. */
  isStaff: boolean;
  /** The others who have done something in it. */
  others: { isStaff: boolean }[];
}

/** What the database has on a person outside the conversations' own records. */
export class TracesOfPeople {
  readonly #database: Database;
  readonly #files: Files;

  constructor(database: Database, files: Files) {
    this.#database = database;
    this.#files = files;
  }

  /** Every conversation in which this person has done something. */
  async membershipsOf(personId: string): Promise<Membership[]> {
    const rows = await this.#database.query<{ key: string; person: string; is_staff: number }>(
      `select key, everyone.person, everyone.is_staff from roundtable_members as own
       join roundtable_conversations on key = own.conversation
       join roundtable_members as everyone on everyone.conversation = key
       where own.person = $1 order by key`,
      [personId],
    );
    const byKey = new Map<string, Membership>();
    for (const { key, person, is_staff: isStaff } of rows) {
      const membership = byKey.get(key) ?? { key, originalKey: originalKeyOf(key), isStaff: false, others: [] };
      if (person === personId) membership.isStaff = !!isStaff;
      else membership.others.push({ isStaff: !!isStaff });
      byKey.set(key, membership);
    }
    return [...byKey.values()];
  }

  /** Tells whether the name is this person's in this conversation, which it is if they are the first to ask. */
  async claimName(key: string, name: string, personId: string): Promise<boolean> {
    const [row] = await this.#database.query<{ person: string }>(
      `insert into roundtable_names values ($1, $2, $3)
       on conflict (conversation, name) do update set person = roundtable_names.person returning person`,
      [key, JSON.stringify(name), personId],
    );
    return row?.person === personId;
  }

  /** Forgets the addresses of visitors who have nothing stored any more. */
  async forgetPlaces(before: Date): Promise<void> {
    const hasNone = (table: string): string =>
      `not exists (select 1 from ${table} where person = roundtable_places.person)`;
    await this.#database.query(
      `delete from roundtable_places where since < $1 and ${hasNone('roundtable_members')} and ${hasNone('roundtable_uploads')}`,
      [before.toISOString()],
    );
  }

  async forget(personId: string): Promise<void> {
    const each = (tables: string[], sql: (table: string) => string): Statement[] =>
      tables.map((table) => [sql(`roundtable_${table}`), [personId]]);
    const answers = await this.#database.transaction<{ file?: string }>([
      ...each(['changes'], (table) => `delete from ${table} where person = $1 and conversation in (${JOINED})`),
      ...each(['conversations'], (table) => `update ${table} set payer = null where payer = $1 and key in (${JOINED})`),
      ...each(['messages', 'file_uses'], (table) => `update ${table} set payer = null where payer = $1`),
      ...each(['members', 'names', 'places', 'spending'], (table) => `delete from ${table} where person = $1`),
      ['delete from roundtable_uploads where person = $1 returning file', [personId]],
    ]);
    await this.#files.release(answers.flat().flatMap(({ file }) => file ?? []));
  }
}
