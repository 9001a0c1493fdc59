// Errors and notices arrive as finished English sentences, from the store, a storage or a server. They are translated
// where they are shown, so a stored one follows each reader's language.
import { PLACEHOLDER, type Value } from './translate.js';

/** The rest of a longer text is a backend's own words, and is left as it is. */
const MAX_LENGTH = 2000;
/** What a placeholder matches: a short text that does not run into the next sentence. */
const VALUE = '((?:(?!\\. ).){1,300}?)';
const NUMBERS = ['{count}', '{limit}', '{seconds}', '{megabytes}'];
const NEXT_SENTENCE = /[^]*?(?:[.!?] |$)/y;

type Replace = (template: string, values: Value[]) => string;

interface Pattern {
  template: string;
  expression: RegExp;
}

/** Returns a function that finds the sentences of a text among `templates`, and replaces each one that it finds. */
export function sentenceMatcher(templates: Iterable<string>): (text: string, replace: Replace) => string {
  const sentences = [...templates].filter((template) => template.endsWith('.'));
  let patterns: Pattern[] | undefined;

  return (text, replace) => {
    if (!text.includes('.')) return text;
    patterns ??= sentences.sort((first, second) => wordsIn(second) - wordsIn(first)).map(patternOf);
    let done = '';
    let at = 0;
    while (at < Math.min(text.length, MAX_LENGTH)) {
      const [length, shown] = replaceAt(at, text, patterns, replace);
      done += shown;
      at += length;
    }
    return done + text.slice(at);
  };
}

function wordsIn(template: string): number {
  return template.replace(PLACEHOLDER, '').length;
}

function patternOf(template: string): Pattern {
  const literals = template.split(PLACEHOLDER).map((words) => words.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'));
  return { template, expression: new RegExp(`${literals.join(VALUE)}( |$)`, 'y') };
}

/** How much of the text was read at this place, and what to show for it. */
function replaceAt(at: number, text: string, patterns: Pattern[], replace: Replace): [number, string] {
  for (const { template, expression } of patterns) {
    expression.lastIndex = at;
    const [whole, ...found] = expression.exec(text) ?? [];
    if (!whole) continue;
    const space = found.pop();
    const names = template.match(PLACEHOLDER) ?? [];
    const values = found.map((value, index) => (NUMBERS.includes(names[index] ?? '') && Number(value)) || value);
    return [whole.length, replace(template, values) + space];
  }
  NEXT_SENTENCE.lastIndex = at;
  const [sentence] = NEXT_SENTENCE.exec(text) as RegExpExecArray;
  return [sentence.length, sentence];
}
