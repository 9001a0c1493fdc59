import MiniSearch from 'minisearch';
import { createPause } from '../pauses.js';
import { passagesOf } from './passages.js';
import { Vocabulary } from './vocabulary.js';
import { keywordsOf, wordsOf } from './words.js';

/** Another form of a word counts this much. */
const OTHER_FORM = 0.7;
/** A match that scores less than this share of the best is left out. */
const LEAST_SHARE = 0.4;
/** How many passages the words of one search may lead to in all. The commonest words say least, and give way. */
const MAX_VISITS = 3000;
/** Of a longer question, the start and the end are searched for. */
const MAX_QUESTION = 2000;

export interface Source {
  title: string;
  url?: string;
}

export interface Passage {
  source: Source;
  text: string;
  /** Counted from 1, in a document that has several. */
  page?: number;
}

export interface Question {
  text: string;
  /** How much its words count against those of the others. */
  weight: number;
}

/** One word that matters, as in "How long?", is too little to change the subject. */
export function hasSubject({ text }: Question): boolean {
  return keywordsOf(shortened(text)).length > 1;
}

/** Finds the passages of many documents that share words with a question. */
export class PassageIndex {
  readonly #passages: Passage[] = [];
  readonly #vocabulary = new Vocabulary();
  readonly #pause = createPause();
  readonly #index = new MiniSearch<{ id: number; words: string }>({
    fields: ['words'],
    tokenize: (words) => words.split(' '),
    processTerm: (word) => word,
  });

  /** Works in short tasks. */
  async add(source: Source, pages: readonly string[]): Promise<void> {
    const titleWords = wordsOf(source.title);
    for (const [index, page] of pages.entries()) {
      for (const text of passagesOf(page.replace(/\r\n?/g, '\n'))) {
        await this.#pause();
        const words = titleWords.concat(wordsOf(text));
        this.#vocabulary.add(words);
        this.#index.add({ id: this.#passages.length, words: words.join(' ') });
        this.#passages.push({ source, text, page: pages.length > 1 ? index + 1 : undefined });
      }
    }
  }

  /** Best first. */
  search(questions: readonly Question[]): Passage[] {
    const weights = this.#weigh(questions);
    const matches = this.#index.search([...weights.keys()].join(' '), { boostTerm: (word) => weights.get(word) ?? 0 });
    const least = (matches[0]?.score ?? 0) * LEAST_SHARE;
    return matches.flatMap(({ id, score }) => (score >= least && this.#passages[id]) || []);
  }

  /** The words to look up, rarest first, and how much each counts. */
  #weigh(questions: readonly Question[]): Map<string, number> {
    const forms = questions.flatMap(({ text, weight }) =>
      keywordsOf(shortened(text)).flatMap((keyword) =>
        this.#vocabulary
          .formsOf(keyword)
          .map((form) => ({ ...form, weight: form.word === keyword ? weight : weight * OTHER_FORM })),
      ),
    );
    const weights = new Map<string, number>();
    let visits = 0;
    for (const { word, count, weight } of forms.sort((a, b) => a.count / a.weight - b.count / b.weight)) {
      visits += weights.has(word) ? 0 : count;
      if (visits > MAX_VISITS && weights.size) break;
      weights.set(word, Math.max(weight, weights.get(word) ?? 0));
    }
    return weights;
  }
}

function shortened(text: string): string {
  return text.length > MAX_QUESTION ? `${text.slice(0, MAX_QUESTION / 2)} ${text.slice(-MAX_QUESTION / 2)}` : text;
}
