import type { Limits } from '../config/index.js';
import type { Database } from '../database/index.js';
import { HttpError } from '../errors.js';
import { problems } from '../problems.js';
import { allowancesOf, type Allowance, type Payer } from './allowances.js';

/** Replies and other instances add to what is stored, too. */
const FRESH_MS = 60_000;
/** After this part of a limit has been added, it is measured again. */
const MEASURED_EVERY = 1 / 100;
/** A measurement that took longer is followed by a rest, so that a large database is not kept busy with them. */
const SLOW_MS = 50;
/** Less than this is measured quickly, so a slow measurement says only that the machine was busy. */
const LARGE_BYTES = 10_000_000;
const REST_FACTOR = 50;
/** What the database keeps of each change, roughly. */
const CHANGE_BYTES = 150;

const total = (...sums: string[]): string =>
  `select ${sums.map((sum) => `coalesce((${sum}), 0)`).join(' + ')} as bytes`;

function bytesOf(people: string): string {
  const joined = (table: string, key: string): string =>
    `roundtable_members as member join ${table} as item on item.${key} = member.conversation
     where member.person in (${people})`;
  return total(
    `select sum(octet_length(record)) from roundtable_messages where payer in (${people})`,
    `select sum(octet_length(head)) from ${joined('roundtable_conversations', 'key')} and payer = member.person`,
    `select count(*) * ${CHANGE_BYTES} from ${joined('roundtable_changes', 'conversation')} and item.person = member.person`,
    `select sum(bytes) from roundtable_files where id in (
       select file from roundtable_file_uses where payer in (${people})
       union select file from roundtable_uploads where person in (${people}))`,
  );
}

const MEASURES = {
  own: bytesOf('$1'),
  address: bytesOf('select person from roundtable_places where place = $1'),
  all: total(
    'select sum(octet_length(record)) from roundtable_messages',
    'select sum(octet_length(head)) from roundtable_conversations',
    `select count(*) * ${CHANGE_BYTES} from roundtable_changes`,
    'select sum(bytes) from roundtable_files',
  ),
};

interface Gauge {
  measured: number;
  /** What has been let in since. */
  added: number;
  measuredAt: number;
  restsUntil: number;
  measuring?: Promise<void>;
}

/** Holds each person, each address and the server as a whole to a number of stored bytes. */
export class Space {
  readonly #database: Database;
  readonly #limits: Limits;
  readonly #gauges = new Map<string, Gauge>();
  #sweptAt = 0;

  constructor(database: Database, limits: Limits) {
    this.#database = database;
    this.#limits = limits;
  }

  /** Counts bytes that are about to be stored, or throws if there is no room for them. */
  async take(payer: Payer, bytes: number): Promise<void> {
    this.#forgetIdle();
    if (payer.place && !this.#gauges.has(payer.id)) {
      const sql = 'insert into roundtable_places values ($1, $2, $3) on conflict do nothing';
      await this.#database.query(sql, [payer.id, payer.place, new Date().toISOString()]);
    }
    const allowances = allowancesOf(payer, this.#limits.storedBytes, this.#limits.serverStoredBytes);
    const gauges = await Promise.all(allowances.map((allowance) => this.#gaugeOf(allowance, bytes)));
    for (const { whose, limit, gauge } of gauges) {
      if (gauge.measured + gauge.added + bytes <= limit) continue;
      throw new HttpError(413, problems.failure(`server-${whose}-space`, { megabytes: limit / 1e6 }));
    }
    for (const { gauge } of gauges) gauge.added += bytes;
  }

  async #gaugeOf(allowance: Allowance, wanted: number): Promise<Allowance & { gauge: Gauge }> {
    const { key, limit } = allowance;
    const gauge = this.#gauges.get(key) ?? { measured: 0, added: 0, measuredAt: -Infinity, restsUntil: 0 };
    this.#gauges.set(key, gauge);
    const now = performance.now();
    const seemsFull = gauge.measured + gauge.added + wanted > limit;
    const isStale = seemsFull || gauge.added > limit * MEASURED_EVERY || now - gauge.measuredAt > FRESH_MS;
    if (isStale && now >= gauge.restsUntil) {
      await (gauge.measuring ??= this.#measure(allowance, gauge).finally(() => (gauge.measuring = undefined)));
    }
    return { ...allowance, gauge };
  }

  async #measure({ whose, key }: Allowance, gauge: Gauge): Promise<void> {
    const start = performance.now();
    const [row] = await this.#database.query<{ bytes: number }>(MEASURES[whose], whose === 'all' ? [] : [key]);
    const now = performance.now();
    const measured = row?.bytes ?? 0;
    const isCostly = whose !== 'own' && measured > LARGE_BYTES && now - start > SLOW_MS;
    const rest = isCostly ? (now - start) * REST_FACTOR : 0;
    Object.assign(gauge, { measured, added: 0, measuredAt: now, restsUntil: now + rest });
  }

  #forgetIdle(): void {
    const now = performance.now();
    if (now - this.#sweptAt < FRESH_MS) return;
    this.#sweptAt = now;
    for (const [key, { measuredAt, restsUntil, measuring }] of this.#gauges) {
      if (!measuring && now > Math.max(measuredAt + FRESH_MS, restsUntil)) this.#gauges.delete(key);
    }
  }
}
