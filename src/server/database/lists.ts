import type { ConversationSummary, ListPage } from '../../core/index.js';
import { malformed } from '../errors.js';
import type { Database, Value } from './database.js';
import { removedKey } from './removals.js';

const PAGE_LENGTH = 100;

/** A stretch of a list that one index holds in order, so that any page of it costs the same. */
interface Section {
  /** Ends in a `where`. */
  from: string;
  time: string;
  key: string;
  order: 'asc' | 'desc';
  personId: string;
}

interface Row {
  key: string;
  summary: string;
  time: string;
  person: string | null;
}

/** The last row of a page, and the number of its section. */
type Cursor = [section: number, time: string, key: string];

/** Without statistics, PostgreSQL would take `removed_at is null` for rare, and sort the whole list. So this goes by the key. */
const OWN: Section = {
  from: `roundtable_members as member join roundtable_conversations on key = conversation
    where person = $1 and conversation not like '${removedKey('%')}'`,
  time: 'member.updated_at',
  key: 'conversation',
  order: 'desc',
  personId: 'null',
};

const ONLY_CUSTOMER = `(
  select min(person) from roundtable_members where conversation = listed.key and is_staff = 0 having count(*) = 1)`;

const everyones = (condition: string, time: string, order: Section['order']): Section => ({
  from: `roundtable_conversations as listed where ${condition} and removed_at is null`,
  time,
  key: 'key',
  order,
  personId: ONLY_CUSTOMER,
});

const WAITING = everyones('called_at is not null', 'called_at', 'asc');
const NOT_WAITING = everyones('called_at is null', 'updated_at', 'desc');

function writeCursor(cursor: Cursor): string {
  return Buffer.from(cursor.join('\n')).toString('base64url');
}

function readCursor(text: string): Cursor {
  const [, section, time = '', key = ''] =
    /^(\d)\n(\P{Cc}*)\n(\P{Cc}+)$/u.exec(Buffer.from(text, 'base64url').toString()) ?? [];
  if (!section) throw malformed('"cursor" must be one that an earlier page of the list gave.');
  return [Number(section), time, key];
}

/** Lists conversations a page at a time. The `id` of each is its key. */
export class Lists {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Those in which this person has done something, latest first. */
  ofPerson(personId: string, cursor?: string): Promise<ListPage> {
    return this.#page([OWN], [personId], cursor);
  }

  /** First those that wait for a person, from the longest wait on. Then the rest, latest first. */
  ofEveryone(cursor?: string): Promise<ListPage> {
    return this.#page([WAITING, NOT_WAITING], [], cursor);
  }

  async #page(sections: readonly Section[], values: Value[], cursor?: string): Promise<ListPage> {
    const [first = 0, ...after] = cursor ? readCursor(cursor) : [];
    const rows: (Row & { section: number })[] = [];
    // One more than a page tells whether there is another.
    for (const [index, section] of sections.entries()) {
      if (index < first || rows.length > PAGE_LENGTH) continue;
      const read = await this.#read(section, values, index === first ? after : [], PAGE_LENGTH + 1 - rows.length);
      rows.push(...read.map((row) => ({ ...row, section: index })));
    }
    const last = rows.length > PAGE_LENGTH ? rows[PAGE_LENGTH - 1] : undefined;
    return {
      summaries: rows.slice(0, PAGE_LENGTH).map(({ key, summary, person }) => ({
        ...(JSON.parse(summary) as ConversationSummary),
        id: key,
        personId: person ?? undefined,
      })),
      next: last && writeCursor([last.section, last.time, last.key]),
    };
  }

  #read({ from, time, key, order, personId }: Section, values: Value[], after: Value[], count: number): Promise<Row[]> {
    const beyond = `and (${time}, ${key}) ${order === 'asc' ? '>' : '<'} ($${values.length + 2}, $${values.length + 3})`;
    return this.#database.query<Row>(
      `select key, summary, ${time} as time, ${personId} as person from ${from} ${after.length > 0 ? beyond : ''}
       order by ${time} ${order}, ${key} ${order} limit $${values.length + 1}`,
      [...values, count, ...after],
    );
  }
}
