import { ara, deu, eng, fra, hin, ita, jpn, kor, nld, pol, por, rus, spa, tur, zho } from 'stopword';
import { fold } from '../../core/index.js';

const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu;
/** Thai, Lao, Myanmar, Khmer, kana and Han. */
const WITHOUT_SPACES = /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]/;
/** Arabic writes "the", and the particles before it, as one with the word. */
const ARTICLE = /^(?:[وفبك]?ال|لل)(?=...)/;
const MAX_WORD_LENGTH = 64;

const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' });

/** The words of a text in any script, without letter case and accents. */
export function wordsOf(text: string): string[] {
  const words: string[] = [];
  const unspaced: string[] = [];
  for (const run of fold(text).match(WORD) ?? []) {
    // The segmenter is too slow for the text that does not need it.
    if (WITHOUT_SPACES.test(run)) unspaced.push(run);
    else if (run.length <= MAX_WORD_LENGTH) words.push(run.replace(ARTICLE, ''));
  }
  if (unspaced.length === 0) return words;
  // One call for all is about a fifth cheaper than one for each.
  for (const { segment } of segmenter.segment(unspaced.join(' '))) if (segment !== ' ') words.push(segment);
  return words;
}

const setOf = (...lists: string[][]): Set<string> => new Set(lists.flat().map(fold));

/** What a chat adds to the library's English list, and the ends of words with an apostrophe. */
const CHAT = 'does hello hi no not ok please so tell thank thanks when why will yes d ll m re s t ve'.split(' ');
const ALWAYS_COMMON = setOf(eng, CHAT, ara, hin, jpn, kor, rus, zho);
/** One of these may be an English word that matters, as "war" is. Two show the language. */
const COMMON_BY_LANGUAGE = [deu, fra, ita, nld, pol, por, spa, tur].map((list) => setOf(list));

/** The words of a question that say what it is about. */
export function keywordsOf(text: string): string[] {
  const words = [...new Set(wordsOf(text))].filter((word) => !ALWAYS_COMMON.has(word));
  const [common = []] = COMMON_BY_LANGUAGE.map((set) => words.filter((word) => set.has(word)))
    .filter((found) => found.length > 1)
    .sort((first, second) => second.length - first.length);
  return words.filter((word) => !common.includes(word));
}
