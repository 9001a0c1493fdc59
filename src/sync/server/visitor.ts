import { withPath } from '../../http/index.js';
import { notesUnder, readNote, writeNote } from '../../storage/indexed-db/index.js';
import { createId } from '../../store/index.js';

const pageVisitors = new Map<string, Visitor>();

/** The secret by which a server knows someone who has not signed in. */
export class Visitor {
  /** Later requests wait for the first, so that they do not each get an identity of their own. */
  introduced?: Promise<unknown>;

  readonly #origin: string;
  #secret?: string;

  constructor(origin: string) {
    this.#origin = origin;
  }

  /** A page is one visitor. In Node, where one process may act for many people, each connection is. */
  static at(origin: string): Visitor {
    const visitor = pageVisitors.get(origin) ?? new Visitor(origin);
    if (globalThis.document) pageVisitors.set(origin, visitor);
    return visitor;
  }

  get secret(): string | undefined {
    return (this.#secret ??= readNote(['visitor', this.#origin]));
  }

  /** The server's cookie is out of a script's reach, so the page keeps the secret only where a browser may drop that. */
  keep(secret: string): void {
    this.#secret = secret;
    const isThirdParty = globalThis.document && (this.#origin !== location.origin || window.top !== window);
    if (isThirdParty) writeNote(['visitor', this.#origin], secret);
  }

  /** Another tab has erased the secret. */
  reset(): void {
    this.#secret = this.introduced = undefined;
  }
}

/** Notes that erasing `key` has to reach this server. */
export function noteServer(key: string, endpoint: string): void {
  writeNote(['server', key, endpoint], '');
}

/** Ends this browser's identity as a visitor of the servers that were used under `key`. */
export async function forgetVisitors(key: string): Promise<void> {
  for (const place of notesUnder('server', key)) {
    const url = withPath(new URL(place[2] as string), (path) => `${path}/forget`);
    const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: '{}' };
    const answer = await fetch(url, { ...request, credentials: 'include', signal: AbortSignal.timeout(3000) }).catch(
      () => undefined,
    );
    // Only the server can drop its cookie. Where it has not, a new secret goes before that.
    writeNote(['visitor', url.origin], answer?.ok ? undefined : createId());
    writeNote(place);
    Visitor.at(url.origin).reset();
  }
}
