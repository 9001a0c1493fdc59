// A page's `strings` can replace one sentence of any error, also of one that has no code, such as its own adapter's.
import { PLACEHOLDER, type Value } from './translate.js';

/** The rest of a longer text is a backend's own words, and is left as it is. */
const MAX_LENGTH = 2000;
/** What a placeholder matches: a short text that does not run into the next sentence. */
const VALUE = '((?:(?!\\. ).){1,300}?)';
/** A name may hold what looks like the end of a sentence, as "Dr. Lee" and "1. Draft.txt" do. */
const NAME = '(.{1,300}?)';
const NUMBERS = ['{count}', '{limit}', '{seconds}', '{megabytes}'];
const BETWEEN_SENTENCES = /(?<=[.!?؟]) |(?<=。)(?!$)/;
const NEXT_SENTENCE = /[^]*?(?:[.!?] |$)/y;

/** A sentence that fits a template, or the words between two such sentences. */
export interface Piece {
  text: string;
  /** Present where `text` is a template. */
  values?: Value[];
}

interface Pattern {
  template: string;
  expression: RegExp;
}

export function sentencesOf(text: string): string[] {
  return text.split(BETWEEN_SENTENCES);
}

export function joinSentences(sentences: readonly string[]): string {
  // A Japanese full stop brings its own space.
  return sentences.reduce((shown, next) => `${shown}${shown.endsWith('。') ? '' : ' '}${next}`);
}

/** Returns a function that splits a text into the sentences that it finds among `templates`, and the rest. */
export function sentenceSplitter(templates: Iterable<string>): (text: string) => Piece[] {
  const sentences = [...templates].filter((template) => template.endsWith('.'));
  let patterns: Pattern[] | undefined;

  return (text) => {
    if (!sentences.length) return [{ text }];
    patterns ??= patternsOf(sentences);
    const pieces: Piece[] = [];
    let unknownFrom = 0;
    for (let at = 0; at < Math.min(text.length, MAX_LENGTH);) {
      const match = matchAt(at, text, patterns);
      if (match) {
        pieces.push({ text: text.slice(unknownFrom, at).trimEnd() }, match.piece);
        unknownFrom = at += match.length;
      } else {
        NEXT_SENTENCE.lastIndex = at;
        at += (NEXT_SENTENCE.exec(text) as RegExpExecArray)[0].length;
      }
    }
    return [...pieces, { text: text.slice(unknownFrom) }].filter((piece) => piece.text);
  };
}

/** The most specific first. A name runs over a full stop only where nothing else fits. */
function patternsOf(templates: string[]): Pattern[] {
  const wordsIn = (template: string): number => template.replace(PLACEHOLDER, '').length;
  templates.sort((first, second) => wordsIn(second) - wordsIn(first));
  return [
    ...templates.map((template) => patternOf(template, VALUE)),
    ...templates.filter((template) => template.includes('{name}')).map((template) => patternOf(template, NAME)),
  ];
}

function patternOf(template: string, name: string): Pattern {
  const source = template.replace(/{\w+}|[$()*+.?[\\\]^{|}]/g, (found) =>
    found.length === 1 ? `\\${found}` : found === '{name}' ? name : VALUE,
  );
  return { template, expression: new RegExp(`${source}(?: |$)`, 'y') };
}

function matchAt(at: number, text: string, patterns: Pattern[]): { piece: Piece; length: number } | undefined {
  for (const { template, expression } of patterns) {
    expression.lastIndex = at;
    const [whole, ...found] = expression.exec(text) ?? [];
    if (!whole) continue;
    const names = template.match(PLACEHOLDER) ?? [];
    const values = found.map((value, index) => (NUMBERS.includes(names[index] ?? '') && Number(value)) || value);
    return { piece: { text: template, values }, length: whole.length };
  }
  return undefined;
}
