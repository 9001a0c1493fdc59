import type { Limits } from '../config/index.js';
import { asRows, Batches, type Database } from '../database/index.js';
import { HttpError } from '../errors.js';
import { problems } from '../problems.js';
import { allowancesOf, type Payer } from './allowances.js';

const DAY_MS = 86_400_000;

const today = (): number => Math.floor(Date.now() / DAY_MS);

/** Takes the row locks in one order on every instance. */
const ADD = `
  insert into roundtable_spending (day, person, turns, tokens)
  select cast(value ->> 'day' as integer), value ->> 'person',
    sum(cast(value ->> 'turns' as bigint)), sum(cast(value ->> 'tokens' as bigint))
  from json_each($1) where true group by 1, 2 order by 1, 2
  on conflict (day, person) do update
  set turns = roundtable_spending.turns + excluded.turns, tokens = roundtable_spending.tokens + excluded.tokens
  returning day, person, turns, tokens`;

const READ = `
  select day, person, turns, tokens from roundtable_spending
  where day = $1 and person in (select value ->> 'person' from json_each($2))`;

/** All that a payer's turn is counted under, whatever the limits are. */
const keysOf = (payer: Payer): string[] => allowancesOf(payer, Infinity, Infinity).map(({ key }) => key);

/** Of a person, an address or everyone. */
interface Spent {
  day: number;
  person: string;
  turns: number;
  tokens: number;
}

/** A turn that has been counted in advance. */
export interface Tab {
  /** Adds what it took. */
  settle(tokens: number): Promise<void>;
  /** It cost nothing after all. */
  cancel(): Promise<void>;
}

/** Holds each person, each address and the server to a number of turns and tokens a day. Instances share the counts. */
export class Spending {
  readonly #database: Database;
  readonly #limits: Limits;
  readonly #additions = new Batches((additions: Spent[][]) => this.#addAll(additions));
  readonly #readings = new Batches((readings: string[][]) => this.#readAll(readings));
  #sweptOn = 0;

  constructor(database: Database, limits: Limits) {
    this.#database = database;
    this.#limits = limits;
  }

  /** Throws if the payer may start no further turn today. */
  async check(payer: Payer): Promise<void> {
    const refusal = this.#refusalOf(payer, await this.#readings.add(keysOf(payer)), 1);
    if (refusal) throw refusal;
  }

  /** Counts a turn before it is taken, so that no race passes the limit, or throws if there is none left. */
  async takeTurn(payer: Payer): Promise<Tab> {
    const day = today();
    const add = (turns: number, tokens: number): Promise<Spent[]> =>
      this.#additions.add(keysOf(payer).map((person) => ({ day, person, turns, tokens })));
    const tab: Tab = {
      settle: async (tokens) => void (await add(0, Math.ceil(tokens))),
      cancel: async () => void (await add(-1, 0)),
    };
    const refusal = this.#refusalOf(payer, await add(1, 0), 0);
    if (!refusal) return tab;
    await tab.cancel();
    throw refusal;
  }

  async #readAll(readings: string[][]): Promise<Spent[][]> {
    const people = [...new Set(readings.flat())].map((person) => ({ person }));
    const rows = await this.#database.query<Spent>(READ, [today(), asRows(people)]);
    const totals = new Map(rows.map((row) => [row.person, row]));
    return readings.map((keys) => keys.flatMap((key) => totals.get(key) ?? []));
  }

  /** Gives each addition the totals as they would have been just after it. */
  async #addAll(additions: Spent[][]): Promise<Spent[][]> {
    if (this.#sweptOn < today()) {
      this.#sweptOn = today();
      await this.#database.query('delete from roundtable_spending where day < $1', [today() - 1]);
    }
    const rows = await this.#database.query<Spent>(ADD, [asRows(additions.flat())]);
    const totals = new Map(rows.map((row) => [`${row.day} ${row.person}`, row]));
    const undo = ({ day, person, turns, tokens }: Spent): Spent => {
      const total = totals.get(`${day} ${person}`) as Spent;
      totals.set(`${day} ${person}`, { day, person, turns: total.turns - turns, tokens: total.tokens - tokens });
      return total;
    };
    return additions
      .toReversed()
      .map((addition) => addition.map(undo))
      .reverse();
  }

  #refusalOf(payer: Payer, rows: readonly Spent[], moreTurns: number): HttpError | undefined {
    const { turnsPerDay, tokensPerDay, serverTurnsPerDay, serverTokensPerDay } = this.#limits;
    const spent = (key: string, what: 'turns' | 'tokens'): number =>
      rows.find(({ person }) => person === key)?.[what] ?? 0;
    const exhausted =
      allowancesOf(payer, turnsPerDay, serverTurnsPerDay).find(
        ({ key, limit }) => spent(key, 'turns') + moreTurns > limit,
      ) ??
      allowancesOf(payer, tokensPerDay, serverTokensPerDay).find(({ key, limit }) => spent(key, 'tokens') >= limit);
    if (!exhausted) return undefined;
    const retryAfter = Math.ceil((DAY_MS - (Date.now() % DAY_MS)) / 1000);
    return new HttpError(429, problems.failure(`server-${exhausted.whose}-budget`), { retryAfter });
  }
}
