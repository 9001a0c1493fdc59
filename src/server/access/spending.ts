import type { Limits } from '../config.js';
import type { Database } from '../database/database.js';
import { HttpError } from '../errors.js';
import { problems } from '../problems.js';

const DAY_MS = 86_400_000;
/** The row that counts everyone together. */
const EVERYONE = '*';

const today = (): number => Math.floor(Date.now() / DAY_MS);

/** Holds each person, and the server as a whole, to a number of turns and tokens a day. Instances share the counts. */
export class Spending {
  readonly #database: Database;
  readonly #limits: Limits;
  #sweptOn?: number;

  constructor(database: Database, limits: Limits) {
    this.#database = database;
    this.#limits = limits;
  }

  /** Throws if the person may start no further turn today. */
  check(personId: string): Promise<void> {
    return this.#take(personId, 0);
  }

  /** The same, and counts the turn. */
  takeTurn(personId: string): Promise<void> {
    return this.#take(personId, 1);
  }

  async addTokens(personId: string, tokens: number): Promise<void> {
    await this.#database.query(
      `insert into roundtable_spending (day, person, tokens) values ($1, $2, $4), ($1, $3, $4)
       on conflict (day, person) do update set tokens = roundtable_spending.tokens + excluded.tokens`,
      [today(), EVERYONE, personId, Math.ceil(tokens)],
    );
    if (this.#sweptOn === today()) return;
    this.#sweptOn = today();
    await this.#database.query('delete from roundtable_spending where day < $1', [today() - 1]);
  }

  async #take(personId: string, turns: number): Promise<void> {
    const { turnsPerDay, tokensPerDay, serverTurnsPerDay, serverTokensPerDay } = this.#limits;
    const [row] = await this.#database.query<{ exhausted: string | null }>(
      'select roundtable_spend($1, $2, $3, $4, $5, $6, $7, $8) as exhausted',
      [today(), turns, personId, turnsPerDay, tokensPerDay, EVERYONE, serverTurnsPerDay, serverTokensPerDay],
    );
    if (!row?.exhausted) return;
    const failure = problems.failure(row.exhausted === EVERYONE ? 'server-all-budget' : 'server-own-budget');
    const retryAfter = Math.ceil((DAY_MS - (Date.now() % DAY_MS)) / 1000);
    throw new HttpError(429, failure, { retryAfter });
  }
}
