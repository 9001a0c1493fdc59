import { clientAddress, hash, identifyPerson, type Person } from './access.js';
import type { Config } from './config.js';
import { HttpError } from './errors.js';
import { RequestCounter } from './limits.js';

const EVERYONE = 'everyone';
const REMEMBERED_CREDENTIALS = 20_000;

function credentialsOf({ headers }: Request): string | undefined {
  const given = [headers.get('authorization'), headers.get('cookie')];
  return given.some(Boolean) ? hash(given.join('\n')).toString('base64url', 0, 16) : undefined;
}

/** Lets requests in at a limited rate. Those that keep being refused stop reaching the token and the hook. */
export class Gate {
  readonly #config: Config;
  readonly #requests = new RequestCounter();
  readonly #failures = new RequestCounter('Too many requests have been refused. ');
  /** Credentials that have worked, in two generations, so that someone else's guessing does not lock them out. */
  #proven = { recent: new Set<string>(), older: new Set<string>() };

  constructor(config: Config) {
    this.#config = config;
  }

  async admit(request: Request, peer: string | undefined, conversationId?: string): Promise<Person> {
    const { failuresPerMinute, serverFailuresPerMinute } = this.#config.limits;
    const credentials = credentialsOf(request);
    const isProven = credentials && (this.#proven.recent.has(credentials) || this.#proven.older.has(credentials));
    const asker = isProven ? credentials : `from ${clientAddress(request, peer)}`;
    this.#failures.check(asker, failuresPerMinute);
    if (!isProven) this.#failures.check(EVERYONE, serverFailuresPerMinute);

    const person = await identifyPerson(this.#config, request, conversationId).catch((error: unknown) => {
      // A hook that throws is having an outage, which is not the asker's doing.
      if (error instanceof HttpError) for (const key of [asker, EVERYONE]) this.#failures.add(key);
      throw error;
    });
    if (credentials && this.#proven.recent.add(credentials).size >= REMEMBERED_CREDENTIALS) {
      this.#proven = { recent: new Set(), older: this.#proven.recent };
    }
    this.count(request, peer, person);
    return person;
  }

  count(request: Request, peer: string | undefined, { id, newSecret }: Person): void {
    const { requestsPerMinute, serverRequestsPerMinute } = this.#config.limits;
    // Whoever drops their identity does not get a new allowance with the next one.
    this.#requests.take(newSecret ? `from ${clientAddress(request, peer)}` : id, requestsPerMinute);
    this.#requests.take(EVERYONE, serverRequestsPerMinute);
  }
}
