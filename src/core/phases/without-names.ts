/** Takes the agents' names and models out of what they wrote. */
import { escapePattern } from '../escape-pattern.js';
import { isSpacedLetter } from '../names.js';
import { sizeOfText } from '../prompts/size.js';
import { asSeen } from '../prompts/view.js';
import type { Json, Message } from '../types/index.js';

const HIDDEN = '[name]';
/** What shows that a word is meant as a name, although it is not written as one. */
const INTRODUCED = /(?:[@＠]|\b(?:I am|I['’]m|I,|this is|name is|call me|signed,?)\s)[*_]*$/i;
const ACTS =
  /^[*_]*(?:['’]s\b|,? I\b| (?:here|says|said|writes|wrote|thinks|argue[sd]|(?:dis)?agree[sd]|votes|is right|is wrong)\b)/;
/** A label or a signature stands between these two. */
const OPENS_LABEL = /(?:^|\n|\s[—–-]|\b(?:by|from)\s)[\s*_(—–-]*$/;
const ENDS_LABEL = /^[*_)]*(?::|\.?\s*(?:\n|$))/;
/** Words of a longer name that say nothing of whose it is. */
const FILLER = /^(?:the|and|for|der|die|das|und|les|los|las|agent|assistant|bot|model|team)$/;
const CONTEXT = 16;

const isMidSentence = (before: string): boolean => /[\p{Ll},] $/u.test(before);

function patternOf(name: string): string {
  return escapePattern(name).replace(/[\s_]+/g, String.raw`[\s\\_-]{1,3}`);
}

type Author = Pick<Message, 'name' | 'model'>;
type Redact = (text: string) => string;

/**
 * Many agents are named by ordinary words, such as "Security" or "Will", and an argument must not lose those. So a name
 * in small letters stays, unless its place shows that it is one. The same goes for one word of a longer name, and
 * for the family of a model.
 */
function redactorFor(authors: readonly Author[]): Redact {
  const names = authors.map(({ name }) => name.normalize('NFC'));
  const models = authors.flatMap(({ model }) => (model ? [model, model.slice(model.lastIndexOf('/') + 1)] : []));
  const exact = new Set([...names, ...models]);
  const whole = new Set([...exact].map((name) => name.toLowerCase()));
  const wordsIn = (given: string[], word: RegExp): string[] =>
    given.flatMap((name) => name.toLowerCase().match(word) ?? []).filter((it) => !whole.has(it) && !FILLER.test(it));
  const ofNames = new Set(wordsIn(names, /(?<=^|\s)\p{L}{3,}(?=\s|$)/gu));
  const pieces = new Set([...ofNames, ...wordsIn(models, /^[a-z]{3,}(?!.*\/)/g)]);
  const words = [...exact, ...pieces].filter(Boolean).sort((first, second) => second.length - first.length);
  if (words.length === 0) return (text) => text;
  const pattern = new RegExp(words.map(patternOf).join('|'), 'gi');

  const isName = (found: string, before: string, after: string): boolean => {
    const touches = (inner = '', outer = ''): boolean => isSpacedLetter(inner) && isSpacedLetter(outer);
    if (touches(found[0], before.at(-1)) || touches(found.at(-1), after[0])) return false;
    const small = found.toLowerCase();
    const hasCapital = found !== small;
    if (exact.has(found) || (!pieces.has(small) && (hasCapital || /[\d\s]/.test(found)))) return true;
    if (ofNames.has(small) && hasCapital && isMidSentence(before)) return true;
    return INTRODUCED.test(before) || ACTS.test(after) || (OPENS_LABEL.test(before) && ENDS_LABEL.test(after));
  };
  return (text) =>
    text.normalize('NFC').replace(pattern, (found: string, at: number, all: string) => {
      const end = at + found.length;
      return isName(found, all.slice(Math.max(0, at - CONTEXT), at), all.slice(end, end + CONTEXT)) ? HIDDEN : found;
    });
}

/** A value as JSON. A word that its schema offered stays, since an option may be an agent's name. */
function redactValue(value: Json, schema: Json | undefined, redact: Redact): string {
  const offered = JSON.stringify(schema ?? null);
  return JSON.stringify(value, (_key, inner: unknown) =>
    typeof inner === 'string' && !offered.includes(JSON.stringify(inner)) ? redact(inner) : inner,
  );
}

interface Unnamed {
  text: string;
  tokens: number;
}

/** A message is worked on once for all its reviewers. `hidden` says which names that was for. */
const known = new WeakMap<Message, Unnamed & { hidden: string }>();

/** Gives what other agents get of a message, without the names and models of these authors. */
export function withoutNamesOf(authors: readonly Author[]): (message: Message) => Unnamed {
  const distinct = new Map(authors.map((author) => [`${author.name}\n${author.model}`, author]));
  const hidden = [...distinct.keys()].join('\n');
  let redact: Redact | undefined;
  return (message) => {
    const before = known.get(message);
    if (before?.hidden === hidden) return before;
    redact ??= redactorFor([...distinct.values()]);
    const { output, phase } = message;
    const text = output === undefined ? redact(asSeen(message).text) : redactValue(output, phase?.output, redact);
    const unnamed = { hidden, text, tokens: sizeOfText(text).tokens };
    known.set(message, unnamed);
    return unnamed;
  };
}
