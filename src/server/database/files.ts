import { createHash } from 'node:crypto';
import { asRows, type Database, type Statement, type Value } from './database.js';

/** A file is stored and read in pieces, so that a slow download holds no more than one. */
const PIECE_BYTES = 256 * 1024;
/** How long an upload waits for the message that names it. */
const UPLOAD_MS = 2 * 60 * 60_000;

const IS_UNUSED = `not exists (select 1 from roundtable_file_uses where file = roundtable_files.id)
  and not exists (select 1 from roundtable_uploads where file = roundtable_files.id)`;

function noteUpload(key: string, personId: string, id: string): Statement {
  return [
    `insert into roundtable_uploads select $1, id, $3, $4 from roundtable_files where id = $2
     on conflict (conversation, file, person) do update set uploaded_at = excluded.uploaded_at`,
    [key, id, personId, new Date().toISOString()],
  ];
}

/** Where a conversation has a file. */
export interface FilePlaces {
  bytes: number;
  /** Those who have uploaded it for a message that has yet to come. */
  uploaders: string[];
  /** The ids of the messages that name it, as they are stored, and `''` if a waiting one does. */
  holders: string[];
}

/** The bytes of attachments. Equal files are stored once, for as long as any message or recent upload names them. */
export class Files {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Resolves to the file's id. */
  async put(key: string, personId: string, bytes: Uint8Array): Promise<string> {
    const id = createHash('sha256').update(bytes).digest('base64url');
    const pieces = Array.from({ length: Math.ceil(bytes.length / PIECE_BYTES) }, (_, place): Statement => {
      const piece = bytes.subarray(place * PIECE_BYTES, (place + 1) * PIECE_BYTES);
      return ['insert into roundtable_file_pieces values ($1, $2, $3) on conflict do nothing', [id, place, piece]];
    });
    await this.#database.transaction([
      ['insert into roundtable_files values ($1, $2) on conflict do nothing', [id, bytes.length]],
      ...pieces,
      noteUpload(key, personId, id),
    ]);
    return id;
  }

  /** Keeps files within this person's reach as if they had just uploaded them. */
  async hold(key: string, personId: string, ids: readonly string[]): Promise<void> {
    if (ids.length > 0) await this.#database.transaction(ids.map((id) => noteUpload(key, personId, id)));
  }

  async find(key: string, id: string): Promise<FilePlaces | undefined> {
    const rows = await this.#database.query<{ bytes: number; person: string | null; holder: string | null }>(
      `select bytes, person, holder from roundtable_files, (
         select person, null as holder from roundtable_uploads where conversation = $1 and file = $2
         union all select null, holder from roundtable_file_uses where conversation = $1 and file = $2
       ) places where id = $2`,
      [key, id],
    );
    const all = (column: 'person' | 'holder'): string[] => rows.flatMap((row) => row[column] ?? []);
    return rows[0] && { bytes: rows[0].bytes, uploaders: all('person'), holders: all('holder') };
  }

  /** Ends early if the file is erased meanwhile. */
  async *read(id: string): AsyncGenerator<Uint8Array> {
    for (let place = 0; ; place++) {
      const sql = 'select data from roundtable_file_pieces where file = $1 and place = $2';
      const [row] = await this.#database.query<{ data: Uint8Array | ArrayBuffer }>(sql, [id, place]);
      if (!row) return;
      yield new Uint8Array(row.data);
      if (row.data.byteLength < PIECE_BYTES) return;
    }
  }

  /** Erases those of these files that nothing names any more. What a failure leaves, the next sweep takes. */
  async release(ids: readonly string[]): Promise<void> {
    if (ids.length === 0) return;
    const listed = "id in (select value ->> 'id' from json_each($1))";
    await this.#erase(listed, [asRows(ids.map((id) => ({ id })))]).catch(() => undefined);
  }

  async sweep(): Promise<void> {
    const cutOff = new Date(Date.now() - UPLOAD_MS).toISOString();
    await this.#database.query('delete from roundtable_uploads where uploaded_at < $1', [cutOff]);
    await this.#erase('true', []);
  }

  async #erase(condition: string, values: Value[]): Promise<void> {
    await this.#database.query(`delete from roundtable_files where ${condition} and ${IS_UNUSED}`, values);
  }
}
