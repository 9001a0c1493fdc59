import { isVisible, sizeOfText, type KnowledgeDocument, type Message } from '../../../core/index.js';
import { hasSubject, type Passage, type Question } from '../../../documents/search/index.js';
import type { Quote, Supply, SupplyRequest } from '../supplier.js';
import { Library } from './library.js';
import { problems } from './problems.js';

type Documents = readonly KnowledgeDocument[];

const DEFAULT_TOKENS = 1500;
const MAX_NAMED_FAILURES = 3;
/** In a discussion the matter moves on, so the last reply counts a little beside the person's words. */
const REPLY_WEIGHT = 0.3;

/** Each conversation's last library: its own under `''`, and each agent's under its id. */
const inUse = new WeakMap<object, Map<string, Library>>();
/** A server's conversations share theirs. A page's do not: it fetches with the cookies of whoever is signed in. */
const shared = 'document' in globalThis ? undefined : new WeakMap<Documents, Library>();

function libraryOf(conversation: object, owner: string, documents: Documents): Library {
  const byOwner = inUse.get(conversation) ?? new Map<string, Library>();
  const known = [...byOwner.values(), shared?.get(documents)].find((library) => library?.holds(documents));
  const library = known ?? new Library(documents);
  inUse.set(conversation, byOwner.set(owner, library));
  shared?.set(documents, library);
  return library;
}

export async function quotePassages(request: SupplyRequest, own: Documents = []): Promise<Supply> {
  const { conversation, agent, settings, notify } = request;
  const { documents = [], documentTokens = DEFAULT_TOKENS } = settings;
  const libraries = [libraryOf(conversation, agent.id, own), libraryOf(conversation, '', documents)];
  await Promise.all(libraries.map((library) => library.ready()));

  const failures = libraries.flatMap((library) => library.failures);
  const names = failures.slice(0, MAX_NAMED_FAILURES).join(', ') + (failures.length > MAX_NAMED_FAILURES ? ', …' : '');
  if (names) notify(problems.failure('documents-left-out', { names }));

  for (const questions of searchesFor(request)) {
    const found = libraries.map(({ index }) => index.search(questions));
    if (found.some(({ length }) => length)) return { quotes: withinBudget(inTurns(found), documentTokens) };
  }
  return {};
}

/** What was just said. Where that has no subject and finds nothing, as "Why?" does, the person's message before it. */
function searchesFor({ thread, agent, message: reply }: SupplyRequest): Question[][] {
  const viewer = { agentId: agent.id, joined: agent.joined };
  // The sources under a reply would tell its readers what a whisper was about.
  const mayGuide = ({ audience, personId }: Message): boolean =>
    !audience || (personId === reply.personId && !!reply.audience?.every((id) => audience.includes(id)));
  const lastBefore = (end: number, role?: string): number =>
    thread.findLastIndex(
      (each, at) => at < end && each.role === (role ?? each.role) && isVisible(each, viewer) && mayGuide(each),
    );
  const ask = (at: number, weight = 1): Question => ({ text: thread[at]?.text ?? '', weight });

  const [latest, asked] = [lastBefore(Infinity), lastBefore(Infinity, 'user')];
  const present = [ask(asked), ask(latest, REPLY_WEIGHT)];
  return hasSubject(ask(asked)) ? [present] : [present, [ask(lastBefore(asked, 'user'))]];
}

/** The scores of two indexes cannot be compared, so each gives its next best in turn. */
function inTurns(lists: Passage[][]): Passage[] {
  const ranked = lists.flatMap((list) => list.map((passage, rank) => ({ passage, rank })));
  return ranked.sort((first, second) => first.rank - second.rank).map(({ passage }) => passage);
}

/** The best passage is cut short where even that one does not fit. */
function withinBudget(passages: Passage[], tokens: number): Quote[] {
  const quotes: Quote[] = [];
  for (const { source, text, page } of passages) {
    if (quotes.some(({ data }) => data === text)) continue;
    const quote = { title: page ? `Page ${page}` : 'Passage', data: text, source };
    const size = sizeOfText(text).tokens;
    if (size > tokens) {
      const start = text.slice(0, Math.max(0, (text.length * tokens) / size)).replace(/[\ud800-\udbff]$/, '');
      return quotes.length || !start ? quotes : [{ ...quote, data: `${start}…` }];
    }
    quotes.push(quote);
    tokens -= size;
  }
  return quotes;
}
