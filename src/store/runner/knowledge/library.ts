import { failureOf, MAX_DOCUMENTS_LENGTH, type KnowledgeDocument } from '../../../core/index.js';
import { PassageIndex, type Source } from '../../../documents/search/index.js';
import { within } from '../../../http/index.js';
import { fetchDocument, NotFetchedError } from './fetch-document.js';

const FETCHES_AT_ONCE = 6;
/** A host that hangs must not hold up every turn. */
const WAIT_FOR_RETRY_MS = 2000;

/** One list of documents, read and indexed at its first use. */
export class Library {
  readonly index = new PassageIndex();
  readonly #documents: readonly KnowledgeDocument[];
  readonly #errors = new Map<KnowledgeDocument, unknown>();
  #length = 0;
  #filled?: Promise<void>;
  #retry?: Promise<void>;

  constructor(documents: readonly KnowledgeDocument[]) {
    this.#documents = documents.map(({ name, text, url }) => ({ name, text, url }));
  }

  /** The name of each document that could not be read, with the reason. */
  get failures(): string[] {
    return [...this.#errors].map(([document, error]) => `${sourceOf(document).title} (${failureOf(error).error})`);
  }

  /** By content, since a framework may pass an equal list at each render, or change one in place. */
  holds(documents: readonly KnowledgeDocument[]): boolean {
    const isSame = (own: KnowledgeDocument, at: number): boolean =>
      own.text === documents[at]?.text && own.name === documents[at]?.name && own.url === documents[at]?.url;
    return documents.length === this.#documents.length && this.#documents.every(isSame);
  }

  /** Resolves when every document is indexed or has failed. Each later call tries again for those that did not arrive. */
  async ready(): Promise<void> {
    const missing = [...this.#errors].flatMap(([document, error]) =>
      error instanceof NotFetchedError ? document : [],
    );
    await (this.#filled ??= this.#fill(this.#documents));
    if (!missing.length || this.#retry) return;
    this.#retry = this.#fill(missing.filter((each) => this.#errors.has(each))).finally(() => (this.#retry = undefined));
    await within(WAIT_FOR_RETRY_MS, this.#retry, () => undefined);
  }

  async #fill(documents: readonly KnowledgeDocument[]): Promise<void> {
    const given = documents.filter(({ text }) => text !== undefined).values();
    const toFetch = documents.filter(({ text }) => text === undefined).values();
    const workThrough = async (queue: Iterable<KnowledgeDocument>): Promise<void> => {
      for (const document of queue) {
        await this.#add(document).then(
          () => this.#errors.delete(document),
          (error: unknown) => this.#errors.set(document, error),
        );
      }
    };
    await Promise.all([given, ...Array.from({ length: FETCHES_AT_ONCE }, () => toFetch)].map(workThrough));
  }

  async #add(document: KnowledgeDocument): Promise<void> {
    const { text, url = '' } = document;
    const { pages, title } = text === undefined ? await fetchDocument(url.trim()) : { pages: [text], title: '' };
    if (text === undefined && !pages.some((page) => page.trim())) throw new Error('It has no text.');
    const length = pages.reduce((sum, page) => sum + page.length, this.#length);
    if (length > MAX_DOCUMENTS_LENGTH) throw new Error(`The list is past ${MAX_DOCUMENTS_LENGTH} characters.`);
    this.#length = length;
    await this.index.add(sourceOf(document, title), pages);
  }
}

/** What a reader sees of a document. An address that is fetched may hold a key, and is then no link. */
function sourceOf({ name, text, url = '' }: KnowledgeDocument, ownTitle?: string): Source {
  const address = url && URL.canParse(url, globalThis.location?.href) && new URL(url, globalThis.location?.href);
  const isWeb = !!address && address.protocol.startsWith('http');
  const isLink = isWeb && (text !== undefined || !(address.search || address.username || address.password));
  // A server does not know the site's address, and leaves a path for the reader's page to complete.
  const sitePath = text !== undefined && url.startsWith('/') ? url : undefined;
  const path = address ? (isWeb ? address.host + address.pathname : '') : url.replace(/[?#].*/, '');
  const fileName = new URLSearchParams(`name=${/[^/]*(?=\/?$)/.exec(path)?.[0].replace(/[+&]/g, encodeURIComponent)}`);
  return {
    title: name?.trim() || ownTitle || fileName.get('name') || 'Document',
    url: isLink ? address.href : sitePath,
  };
}
