import { allowancesOf, EVERYONE } from './allowances.js';
import { clientAddress, placeOf } from './hosts.js';
import { hash, identifyPerson, type Person } from './people.js';
import type { Config } from '../config/index.js';
import { HttpError } from '../errors.js';
import { RequestCounter } from './limits.js';

const REMEMBERED_CREDENTIALS = 20_000;

function credentialsOf({ headers }: Request): string | undefined {
  const given = [headers.get('authorization'), headers.get('cookie')];
  return given.some(Boolean) ? hash(given.join('\n')).toString('base64url', 0, 16) : undefined;
}

/** Lets requests in at a limited rate. Those that keep being refused stop reaching the token and the hook. */
export class Gate {
  readonly #config: Config;
  readonly #requests = new RequestCounter('server-too-many-requests');
  readonly #failures = new RequestCounter('server-too-many-refusals');
  /** Credentials that have worked, in two generations, so that someone else's guessing does not lock them out. */
  #proven = { recent: new Set<string>(), older: new Set<string>() };

  constructor(config: Config) {
    this.#config = config;
  }

  async admit(request: Request, peer: string | undefined, conversationId?: string): Promise<Person> {
    const { failuresPerMinute, serverFailuresPerMinute } = this.#config.limits;
    const credentials = credentialsOf(request);
    const isProven = credentials && (this.#proven.recent.has(credentials) || this.#proven.older.has(credentials));
    const address = clientAddress(request, peer);
    // Signed-out visitors use up nothing that people with credentials need.
    const crowd = isProven ? credentials : `${EVERYONE} ${credentials ? 'with' : 'without'} credentials`;
    const [place, asker] = [`from ${address}`, `${credentials} from ${address}`];
    this.#failures.check(crowd, serverFailuresPerMinute);
    // Behind a proxy that does not pass addresses on, one address's allowance would be that of the whole site.
    if (address) for (const key of isProven ? [asker] : [asker, place]) this.#failures.check(key, failuresPerMinute);

    const person = await identifyPerson(this.#config, request, conversationId).catch((error: unknown) => {
      // A hook that throws is having an outage, which is not the asker's doing.
      if (!(error instanceof HttpError)) throw error;
      this.#failures.add(crowd);
      // A page that tries the same credentials again makes no new guess.
      if (this.#failures.add(asker) === 1) this.#failures.add(place);
      throw error;
    });
    if (credentials && this.#proven.recent.add(credentials).size >= REMEMBERED_CREDENTIALS) {
      this.#proven = { recent: new Set(), older: this.#proven.recent };
    }
    if (person.isVisitor) person.place = placeOf(request, peer);
    this.count(request, peer, person);
    return person;
  }

  count(request: Request, peer: string | undefined, { id, place, newSecret }: Person): void {
    const { requestsPerMinute, serverRequestsPerMinute } = this.#config.limits;
    // Whoever drops their identity does not get a new allowance with the next one.
    const payer = { id: newSecret ? `from ${clientAddress(request, peer) ?? peer}` : id, place };
    for (const { key, limit } of allowancesOf(payer, requestsPerMinute, serverRequestsPerMinute))
      this.#requests.take(key, limit);
  }
}
