import type { Limits } from '../config.js';
import type { Database } from '../database/index.js';
import { HttpError } from '../errors.js';
import { problems } from '../problems.js';

const DAY_MS = 86_400_000;
/** The row that counts everyone together. */
const EVERYONE = '*';

const today = (): number => Math.floor(Date.now() / DAY_MS);

/** PostgreSQL gives its large integers as text. */
interface Spent {
  person: string;
  turns: number | string;
  tokens: number | string;
}

/** A turn that has been counted in advance. */
export interface Tab {
  /** Adds what it took. */
  settle(tokens: number): Promise<void>;
  /** It cost nothing after all. */
  cancel(): Promise<void>;
}

/** Holds each person, and the server as a whole, to a number of turns and tokens a day. Instances share the counts. */
export class Spending {
  readonly #database: Database;
  readonly #limits: Limits;
  #sweptOn = 0;

  constructor(database: Database, limits: Limits) {
    this.#database = database;
    this.#limits = limits;
  }

  /** Throws if the person may start no further turn today. */
  async check(personId: string): Promise<void> {
    const rows = await this.#database.query<Spent>(
      'select person, turns, tokens from roundtable_spending where day = $1 and person in ($2, $3)',
      [today(), EVERYONE, personId],
    );
    const refusal = this.#refusalOf(rows, 1);
    if (refusal) throw refusal;
  }

  /** Counts a turn before it is taken, so that no race passes the limit, or throws if there is none left. */
  async takeTurn(personId: string): Promise<Tab> {
    const day = today();
    const rows = await this.#add(day, personId, 1, 0);
    const tab: Tab = {
      settle: async (tokens) => void (await this.#add(day, personId, 0, Math.ceil(tokens))),
      cancel: async () => void (await this.#add(day, personId, -1, 0)),
    };
    const refusal = this.#refusalOf(rows, 0);
    if (!refusal) return tab;
    await tab.cancel();
    throw refusal;
  }

  async #add(day: number, personId: string, turns: number, tokens: number): Promise<Spent[]> {
    if (this.#sweptOn < day) {
      this.#sweptOn = day;
      await this.#database.query('delete from roundtable_spending where day < $1', [day - 1]);
    }
    return this.#database.query<Spent>(
      `insert into roundtable_spending (day, person, turns, tokens) values ($1, $2, $4, $5), ($1, $3, $4, $5)
       on conflict (day, person) do update
       set turns = roundtable_spending.turns + excluded.turns, tokens = roundtable_spending.tokens + excluded.tokens
       returning person, turns, tokens`,
      [day, EVERYONE, personId, turns, tokens],
    );
  }

  #refusalOf(rows: readonly Spent[], moreTurns: number): HttpError | undefined {
    const { turnsPerDay, tokensPerDay, serverTurnsPerDay, serverTokensPerDay } = this.#limits;
    const exhausted = rows.find(({ person, turns, tokens }) => {
      const [maxTurns, maxTokens] =
        person === EVERYONE ? [serverTurnsPerDay, serverTokensPerDay] : [turnsPerDay, tokensPerDay];
      return Number(turns) + moreTurns > maxTurns || Number(tokens) >= maxTokens;
    });
    if (!exhausted) return undefined;
    const failure = problems.failure(exhausted.person === EVERYONE ? 'server-all-budget' : 'server-own-budget');
    return new HttpError(429, failure, { retryAfter: Math.ceil((DAY_MS - (Date.now() % DAY_MS)) / 1000) });
  }
}
