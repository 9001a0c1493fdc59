import { Tokenizer, type Tokens } from 'marked';
import type { Formula } from './formulas.js';

/**
 * Marks the end of a text that is still arriving. To marked it is white space. A mark past Latin-1 would make every
 * string two bytes wide, for which the engine compiles each pattern again.
 */
export const END = '\v';

const CJK = /[\u2e80-\ud7af\uff00-\uffef]/;
const SIMPLE_EMPHASIS = /^(\*\*?)([^\s*](?:[^*]*[^\s*\\])?)\1(?!\*)(?=(.?))/s;

/** Stands in for a formula, by its number, so that marked reads no markup in it. */
export const FORMULA_MARK = '\ufdd3';
const LIFTED_FORMULA = /\ufdd3(\d+)\ufdd3/g;

const NOTE_MARKER = /^\[\^([^\]\s]{1,99})\](?!\()/;

/** Punctuation that is never in a bare address, though no space need come before the words after it. */
const ADDRESS_END =
  /[\u3000-\u3004\u3008-\u301f\uff01-\uff0f\uff1a-\uff20\uff5b-\uff64—…“”‘’«»،؛؟।"`>]|\[\^|\*\*|(?<!\[[^\]]{0,99})\]/;
/** A word of a script without spaces, directly after a Latin one. Only the titles of a wiki mix them. */
const SCRIPT_CHANGE = /(?<=[a-z\d])[.,]?[\u0e00-\u0e7f\u3040-\ud7af]/i;

const HALF_LINK = /^!?\[([^\]]{0,300})(?:\](?:\((?:[^\s()]|\([^\s()]*\)?)*(?: ["'][^)]*)?|\[[^\]]*)?)?\v$/;

export type OwnToken =
  | { type: 'math'; raw: string; formula: Formula }
  | { type: 'noteMarker'; raw: string; label: string; hasNote: boolean };

/** Adds formulas, footnotes and CJK emphasis to marked, and reads unclosed markup before `END` as if it were closed. */
export class InlineTokenizer extends Tokenizer {
  formulas: Formula[] = [];

  // HTML is text, so its turn, which comes before that of links, is free for the tokens that marked lacks.
  override tag(source: string): Tokens.Tag | undefined {
    return (this.#formula(source) ?? this.#noteMarker(source)) as Tokens.Tag | undefined;
  }

  #formula(source: string): OwnToken | undefined {
    if (source[0] !== FORMULA_MARK) return undefined;
    const raw = source.slice(0, source.indexOf(FORMULA_MARK, 1) + 1);
    const formula = this.formulas[+raw.slice(1, -1)];
    if (!raw || !formula) return undefined;
    // A displayed formula ends its line by itself, and takes in a full stop that would stand alone under it.
    const [lineEnd = '', stop = ''] = (formula.display && /^([.,;]?) *(?:\n|$)/.exec(source.slice(raw.length))) || [];
    const tex = stop ? `${formula.tex}\\,${stop}` : formula.tex;
    return { type: 'math', raw: raw + lineEnd, formula: { ...formula, tex } };
  }

  #noteMarker(source: string): OwnToken | undefined {
    const [raw, label = ''] = (source[0] === '[' && NOTE_MARKER.exec(source)) || [];
    if (!raw) return undefined;
    const hasNote = !!this.lexer.tokens.links[`^${label.toLowerCase()}`];
    // Without a note, `[^a-z]` is more likely a pattern.
    return hasNote || /^[1-9]\d*$/.test(label) ? { type: 'noteMarker', raw, label, hasNote } : undefined;
  }

  /** For the places where a formula turns out to be none. */
  withSource(text: string): string {
    return text.replace(LIFTED_FORMULA, (_, index: string) => this.formulas[+index]?.raw ?? '');
  }

  override emStrong(source: string, masked: string, previous = ''): Tokens.Em | Tokens.Strong | undefined {
    if (!/^[*_]/.test(source)) return;
    // CommonMark wants a space beside punctuation, and these scripts have no spaces.
    const [raw, marker = '', text = '', next] = SIMPLE_EMPHASIS.exec(source) ?? [];
    if (raw && CJK.test(previous + text[0] + text.at(-1) + next) && text.split('`').length % 2) {
      return this.#wrap(marker[1] ? 'strong' : 'em', raw, text);
    }
    const closed = super.emStrong(source, masked, previous);
    if (closed || !source.endsWith(END)) return closed;
    const opener = (
      /\w/.test(previous) ? /^\*\*(?=\S)/ : /^(\*(?=\*\*[^\s*])|\*\*(?=[^\s*])|\*(?=[^\s*.,/)])|__?(?=[^\s_]))/
    ).exec(source)?.[0];
    return opener ? this.#wrap(opener[1] ? 'strong' : 'em', source, source.slice(opener.length)) : undefined;
  }

  override del(source: string, masked: string, previous?: string): Tokens.Del | undefined {
    // A single tilde far more often means "about" or a range.
    if (!source.startsWith('~~')) return;
    const closed = super.del(source, masked, previous);
    return closed ?? (/^~~\S.*\v$/s.test(source) ? this.#wrap('del', source, source.slice(2)) : undefined);
  }

  override codespan(source: string): Tokens.Codespan | undefined {
    if (source[0] !== '`') return undefined;
    const closed = super.codespan(source);
    if (closed) return { ...closed, text: this.withSource(closed.text) };
    if (!source.endsWith(END)) return undefined;
    return { type: 'codespan', raw: source, text: this.withSource(source.slice(0, -1).replace(/^`+/, '')) };
  }

  override link(source: string): Tokens.Link | Tokens.Image | undefined {
    if (source[0] !== '[' && source[0] !== '!') return undefined;
    const label = HALF_LINK.exec(source)?.[1];
    if (label !== undefined) {
      const isHidden = source[0] === '!' || /^\^\w*$/.test(label);
      return { ...this.#wrap('link', source, isHidden ? '' : label + END), href: END };
    }
    const link = super.link(source);
    return link && { ...link, href: this.withSource(link.href), title: this.withSource(link.title ?? '') };
  }

  override url(source: string): Tokens.Link | undefined {
    const link = super.url(source);
    if (!link) return undefined;
    const ends = [link.raw.search(ADDRESS_END), link.raw.indexOf(FORMULA_MARK)];
    if (!link.raw.includes('/wiki/')) ends.push(link.raw.search(SCRIPT_CHANGE));
    const end = Math.min(...ends.filter((index) => index >= 0));
    if (end < Infinity) return super.url(source.slice(0, end));
    return /^\S*\v$/.test(source) ? { ...link, href: END } : link;
  }

  override inlineText(source: string): Tokens.Text | undefined {
    const formula = source.indexOf(FORMULA_MARK, 1);
    return super.inlineText(formula > 0 ? source.slice(0, formula) : source);
  }

  #wrap<Type extends string>(type: Type, raw: string, text: string): Omit<Tokens.Em, 'type'> & { type: Type } {
    return { type, raw, text, tokens: this.lexer.inlineTokens(text) };
  }
}
