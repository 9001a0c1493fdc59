/** Files and large tool results are kept apart from the records that name them, each once in a conversation. */
import {
  fingerprintOf,
  isBulky,
  keptApart,
  madeWhole,
  mapAllFiles,
  mapFiles,
  ProblemError,
  ResultKeeper,
  storedResultsIn,
  storedValuesIn,
  valueFrom,
  waitingFiles,
  withResults,
  type FilePart,
  type Head,
  type Message,
  type StoredValue,
} from '../../core/index.js';
import { parse, type Transaction } from './database.js';

type Place = [key: string, id: string];
/** A message's id, or this for the waiting messages. */
const WAITING = '';
/** The id under which a conversation lists the values of each holder. */
const INDEX = '';

/** What has been stored for a file that a store still holds whole, so that it is not decoded at each write. */
const namedFiles = new WeakMap<FilePart, FilePart>();
const results = new ResultKeeper();

/** The record may be damaged. */
export function holdsBulkyFile(record: Message | null): record is Message {
  const parts = record?.parts;
  return Array.isArray(parts) && parts.every((part) => part?.type) && parts.some(isBulky);
}

/** A text, or a data URL. */
export async function readValue(
  transaction: Transaction<'readonly' | 'readwrite'>,
  place: Place,
  value: StoredValue,
): Promise<string | undefined> {
  const bytes = await transaction.objectStore('values').get([...place, value.id]);
  return bytes instanceof Uint8Array ? valueFrom(bytes, value) : undefined;
}

/** Files stay apart until they are shown or sent. */
export function messageOf(transaction: Transaction<'readonly'>, place: Place, record: Message): Promise<Message> {
  return withResults(record, (value) => readValue(transaction, place, value));
}

/** A waiting message may go back to the composer, which outlasts it, so its files are read at once. */
export async function headOf(transaction: Transaction<'readonly'>, place: Place, head: Head): Promise<Head> {
  const posts: unknown = head?.waiting;
  const areSound = Array.isArray(posts) && posts.every((post) => post && Array.isArray(post.files ?? []));
  if (!areSound || !waitingFiles(head).every((file) => file?.type)) return head;
  const read = async (value: StoredValue): Promise<string> => (await readValue(transaction, place, value)) ?? '';
  return (await mapAllFiles({ head, messages: [] }, (file) => madeWhole(file, read))).head;
}

/** Takes the large values out of the records of one transaction, and erases those that no record names any more. */
export class ValueWriter {
  readonly #transaction: Transaction<'readwrite'>;
  readonly #place: Place;
  readonly #idsByHolder: Map<string, string[]>;
  readonly #present: Set<string>;
  #hasChanged = false;

  private constructor(transaction: Transaction<'readwrite'>, place: Place, index: [string, string[]][]) {
    this.#transaction = transaction;
    this.#place = place;
    this.#idsByHolder = new Map(index);
    this.#present = new Set(index.flatMap(([, ids]) => ids));
  }

  static async open(transaction: Transaction<'readwrite'>, place: Place): Promise<ValueWriter> {
    const index = parse<[string, string[]][]>(await transaction.objectStore('values').get([...place, INDEX]));
    return new ValueWriter(transaction, place, Array.isArray(index) ? index : []);
  }

  async recordOf(message: Message): Promise<Message> {
    let record = await results.recordOf(message, this.#keep, this.#isThere);
    if (holdsBulkyFile(record)) record = { ...record, parts: await mapFiles(record.parts ?? [], this.#name) };
    this.#note(message.id, [...storedValuesIn(record.parts), ...storedResultsIn(record)]);
    return record;
  }

  async headRecordOf(head: Head): Promise<Head> {
    const record = (await mapAllFiles({ head, messages: [] }, this.#name)).head;
    this.#note(WAITING, storedValuesIn(waitingFiles(record)));
    return record;
  }

  async close(): Promise<void> {
    if (!this.#hasChanged) return;
    const table = this.#transaction.objectStore('values');
    const used = new Set([...this.#idsByHolder.values()].flat());
    for (const id of this.#present) if (!used.has(id)) await table.delete([...this.#place, id]);
    if (used.size > 0) await table.put(JSON.stringify([...this.#idsByHolder]), [...this.#place, INDEX]);
    else await table.delete([...this.#place, INDEX]);
  }

  #note(holder: string, values: readonly StoredValue[]): void {
    const ids = values.map(({ id }) => id);
    if (String(ids) === String(this.#idsByHolder.get(holder) ?? [])) return;
    this.#hasChanged = true;
    if (ids.length > 0) this.#idsByHolder.set(holder, ids);
    else this.#idsByHolder.delete(holder);
  }

  readonly #isThere = ({ id }: StoredValue): boolean => this.#present.has(id);

  readonly #keep = async (bytes: Uint8Array<ArrayBuffer>): Promise<string> => {
    const id = fingerprintOf(bytes);
    if (!this.#present.has(id)) await this.#transaction.objectStore('values').put(bytes, [...this.#place, id]);
    this.#present.add(id);
    return id;
  };

  /** A file that cannot be decoded stays in its record. */
  readonly #name = async (file: FilePart): Promise<FilePart> => {
    const known = namedFiles.get(file);
    if (known && storedValuesIn([known]).every(this.#isThere)) return known;
    const named = await keptApart(file, this.#keep).catch((error: unknown) =>
      error instanceof ProblemError ? file : Promise.reject(error),
    );
    namedFiles.set(file, named);
    return named;
  };
}
