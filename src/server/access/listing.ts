import type { ConversationSummary, ListPage } from '../../core/index.js';
import { conversationIdOf, identifyPerson, ownerOf, staffIdOf, type Person } from './people.js';
import { HttpError } from '../errors.js';
import type { Config } from '../config/index.js';
import type { SqlStorage } from '../database/index.js';

const REMEMBER_MS = 60_000;

/** What the list says of a person's rights in a conversation. There is none where they may not read it. */
type Verdict = Pick<ConversationSummary, 'mayManage'> | undefined;

/** Lists a person's conversations, without those that they may no longer read. */
export class Listing {
  readonly #config: Config;
  readonly #storage: SqlStorage;
  /** What the hook has said, by person and conversation. */
  readonly #verdicts = new Map<string, Promise<Verdict>>();
  #forgetsAt = 0;

  constructor(config: Config, storage: SqlStorage) {
    this.#config = config;
    this.#storage = storage;
  }

  /** For staff it is everyone's. A page may come out empty and still have a `next`. */
  async pageFor(person: Person, request: Request, cursor?: string): Promise<ListPage> {
    const { lists } = this.#storage;
    const { summaries, next } = await (person.staff ? lists.ofEveryone(cursor) : lists.ofPerson(person.id, cursor));
    const all = summaries.map(({ id: key, ...summary }) =>
      person.staff
        ? { ...summary, id: staffIdOf(key), personId: ownerOf(key) ?? summary.personId }
        : { ...summary, id: conversationIdOf(key) },
    );
    if (!this.#config.authorize) return { summaries: all, next };
    const ids = all.map(({ id }) => id);
    const verdicts = person.readable
      ? new Map(Array.from(await person.readable(ids), (id) => [id, {}]))
      : await this.#askAboutEach(person, request, ids);
    const readable = all.filter(({ id }) => verdicts.get(id));
    return { summaries: readable.map((summary) => ({ ...summary, ...verdicts.get(summary.id) })), next };
  }

  async #askAboutEach(person: Person, request: Request, ids: string[]): Promise<Map<string, Verdict>> {
    if (Date.now() >= this.#forgetsAt) {
      this.#verdicts.clear();
      this.#forgetsAt = Date.now() + REMEMBER_MS;
    }
    const verdicts = new Map<string, Verdict>();
    for (const id of ids) {
      const key = `${person.id} ${id}`;
      const verdict = this.#verdicts.get(key) ?? this.#ask(key, request, id);
      this.#verdicts.set(key, verdict);
      verdicts.set(id, await verdict);
    }
    return verdicts;
  }

  async #ask(key: string, request: Request, id: string): Promise<Verdict> {
    try {
      return { mayManage: (await identifyPerson(this.#config, request, id)).manage };
    } catch (error) {
      // A hook that throws has not said no for the next time.
      if (!(error instanceof HttpError)) this.#verdicts.delete(key);
      return undefined;
    }
  }
}
