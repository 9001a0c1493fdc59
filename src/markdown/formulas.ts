import { MAX_FORMULA } from './limits.js';

/** A formula in a text. One without its closing mark runs to the end of the text. */
export interface Formula {
  index: number;
  raw: string;
  tex: string;
  display: boolean;
  closed: boolean;
}

export const MAY_HOLD_FORMULA = /\$|\\[([b]/;

/** An opening mark, or what can hold one without meaning it: an escape, a code span or an address. */
const OPENER_OR_OPAQUE =
  /(\$+|\\[([]|\\begin\{(?:align|alignat|equation|gather|multline)\*?\})|\\.|(?<!`)(`+)(?!`).{1,500}?(?<!`)\2(?!`)|(?:\]\(|:\/\/)(?:\([!-'*-{]*\)|[!-(*-{])*/g;

/** What follows each opening mark: the TeX, then the closing mark or the end of the text. */
const BODIES: Record<string, RegExp> = {
  $: /^((?:\\.|[^$`\\\n])+)(\$)(?!\$\$)/,
  $$: /^((?:\\[^]|\\$|[^$`\\]|\$(?=[^$]))*)(?:(\$\$)(?!\$)|\$?$)/,
  '\\(': /^((?:\\[^()]|[^`\\\n])*)(?:(\\\))|\\?$)/,
  '\\[': /^((?:\\[^[\]]|[^`\\])*)(?:(\\\])|\\?$)/,
};
const ENVIRONMENT_BODY = /^([^`]*?)(?:(\\end\{(?:align|alignat|equation|gather|multline)\*?\})|$)/;

/** Signs that only TeX has. An underscore alone is not one: `$MY_HOME` has it too. */
const SURELY_TEX = /\\[a-z]|\^|_\{|^_/i;

/** The formulas of `text` in order. Prices, shell variables and escaped brackets are not among them. */
export function findFormulas(text: string): Formula[] {
  const formulas: Formula[] = [];
  if (!MAY_HOLD_FORMULA.test(text)) return formulas;
  const search = new RegExp(OPENER_OR_OPAQUE);
  for (let found; (found = search.exec(text));) {
    const formula = found[1] ? readFormula(text, found.index, found[1]) : undefined;
    if (!formula) continue;
    formulas.push(formula);
    search.lastIndex = formula.index + formula.raw.length;
  }
  return formulas;
}

/** `text` with each of its `formulas` replaced. */
export function replaceFormulas(
  text: string,
  formulas: Formula[],
  replace: (formula: Formula, number: number) => string,
): string {
  let replaced = '';
  let end = 0;
  for (const [number, formula] of formulas.entries()) {
    replaced += text.slice(end, formula.index) + replace(formula, number);
    end = formula.index + formula.raw.length;
  }
  return replaced + text.slice(end);
}

function readFormula(text: string, index: number, opener: string): Formula | undefined {
  const isEnvironment = opener.startsWith('\\begin');
  const start = index + opener.length;
  const pattern = isEnvironment ? ENVIRONMENT_BODY : BODIES[opener];
  const [rest, body = '', closer] = pattern?.exec(text.slice(start, start + MAX_FORMULA)) ?? [];
  if (rest === undefined) return undefined;
  const end = start + rest.length;
  if (closer ? !body.trim() : end < text.length) return undefined;

  const before = text.slice(Math.max(0, index - 40), index);
  const display = opener !== '$' && opener !== '\\(';
  if (opener === '$' && !isBetweenDollars(body, before, text.slice(end, end + 4))) return undefined;
  if (display && !isDisplayed(opener, body, before, !!closer)) return undefined;
  const raw = opener + rest;
  return { index, raw, tex: isEnvironment ? raw : body.trim(), display, closed: !!closer };
}

/** What is left of TeX without its commands and the words that it quotes in braces. */
const bare = (tex: string): string => tex.replace(/\{[^{}]*\}|\\[a-z]+|\b(?:sin|cos|tan|log|exp|max|min)\b/gi, '#');

function isDisplayed(opener: string, body: string, before: string, closed: boolean): boolean {
  const hasSigns = /\\[a-z{]|[\^_=]/i.test(body);
  if (!body.includes('\n')) {
    // Not "$$ or $$$", and not escaped brackets around words.
    if (!closed) return SURELY_TEX.test(body);
    return hasSigns || (opener === '$$' ? !/^[ ,.)].*(?:[a-z]{2}|\|)|\$/i.test(body) : /^\s/.test(body));
  }
  // A mark that was never closed must not take the blocks after it, nor must the "$$" of two restaurants in a list.
  if (/^[ >]*(?:#+ |~~~)/m.test(body)) return false;
  if (/\n[ >]*\n/.test(body) && /[a-z]{2} [a-z]{3,} [a-z]{2}|[\u3000-\u9fff]/i.test(bare(body))) return false;
  const isOnItsOwnLine = /(?:^|\n)[\s>]*(?:[-*+] +|\d+[.)] +)?$/.test(before) && /^ *\n/.test(body);
  return isOnItsOwnLine || hasSigns || /^ *\n[^]*\n[ >]*$/.test(closed ? body : '');
}

function isBetweenDollars(body: string, before: string, after: string): boolean {
  const isTex = SURELY_TEX.test(body);
  const words = bare(body);
  // "$5 for one", "$15-$30", "$ 5 + $ 6", "5$/6$" and "$5，或4$".
  if (/^ ?[\d.,]+[a-z]?[*,.;]* [a-z]{2}/i.test(words) && !isTex) return false;
  if (/^ ?\d/.test(body) && (/^\d/.test(after) ? !/^[\d.]+ ?\\[a-z]+$/.test(body) : /[-+=/–] $/.test(body)))
    return false;
  if (!isTex && /\d\$[^a-z\d(]|\d \$[ /,;]/i.test(`${before.slice(-2)}$${body[0]}`)) return false;
  if (!isTex && /[\u3000-\u303f\uff00-\uffef]/.test(words)) return false;

  const isPadded = body.startsWith(' ');
  if (isPadded !== body.endsWith(' ')) return /^ ?\\[a-z]/i.test(body) && !/^\w/.test(after);
  if (isPadded) {
    if (/^\w/.test(after)) return false;
    return isTex
      ? !/[a-z]{3} [a-z]{3}/i.test(words)
      : /^ [a-z] $|\w ?[=+<>*/(_] ?[\w(-]|\w - \w/i.test(words) && !/[a-z]{3}/i.test(words);
  }
  if (/(?<![\^_])\*$|\($/.test(body)) return false;
  // "$n$th" and "$\mu$m", but not "$HOME/$USER".
  return !/^[\w{(]/.test(after) || isTex || (/^(?:th|st|nd|rd|s)\b/.test(after) && !/[a-z]{3}|[/.:-]$/i.test(body));
}
