import { Lexer, Tokenizer, type Links, type Token, type Tokens } from 'marked';
import { MAX_DEPTH, MAX_MARKERS } from './limits.js';

/** Marks the end of a text that is still arriving. To marked it is white space. */
const END = '\ufeff';

const CJK = /[\u2e80-\ud7af\uff00-\uffef]/;
const SIMPLE_EMPHASIS = /^(\*\*?)([^\s*](?:[^*]*[^\s*\\])?)\1(?!\*)(?=(.?))/s;

/** `$$x$$` or `\[x\]`, but not "$$ or $$$" and not escaped brackets around words. */
const DISPLAY_MATH = /^(?:\$\$(?! [a-z]{2,} )([^$`]+)\$\$(?!\$)|\\\[(?=\s|[^\]]*[\^_=])(.+?)\\\])/s;

/** `\(x\)`, or `$x$` that hugs its content and ends a word, which no pair of prices does. */
const INLINE_MATH = /^(?:\\\((.+?)\\\)|\$(?!\s|[\d.,]+[a-z]?[*,.;]* [a-z]{2})([^$`\n]*[^$`\s\\(*])\$(?![\w{(]))/s;

const HALF_LINK = /^!?\[([^\]]{0,300})(?:\](?:\((?:[^\s()]|\([^\s()]*\)?)*(?: ["'][^)]*)?|\[[^\]]*)?)?\ufeff$/;

export interface MathToken {
  type: 'math';
  raw: string;
  text: string;
  display: boolean;
}

/** Adds math and CJK emphasis to marked, and reads unclosed markup before `END` as if it were closed. */
class InlineTokenizer extends Tokenizer {
  override tag(): undefined {}

  // marked tries this first, and `\(` must be read as math before it is taken for an escape.
  override escape(source: string): Tokens.Escape | undefined {
    if (source[0] !== '$' && source[0] !== '\\') return;
    return (math(source) as Tokens.Escape | undefined) ?? super.escape(source);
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
    return closed ?? (/^~~\S.*\ufeff$/s.test(source) ? this.#wrap('del', source, source.slice(2)) : undefined);
  }

  override codespan(source: string): Tokens.Codespan | undefined {
    const closed = super.codespan(source);
    if (closed || source[0] !== '`' || !source.endsWith(END)) return closed;
    return { type: 'codespan', raw: source, text: source.slice(0, -1).replace(/^`+/, '') };
  }

  override link(source: string): Tokens.Link | Tokens.Image | undefined {
    const label = HALF_LINK.exec(source)?.[1];
    if (label === undefined) return super.link(source);
    return { ...this.#wrap('link', source, source[0] === '!' ? '' : label + END), href: END };
  }

  override url(source: string): Tokens.Link | undefined {
    const link = super.url(source);
    return link && /^\S*\ufeff$/.test(source) ? { ...link, href: END } : link;
  }

  override inlineText(source: string): Tokens.Text | undefined {
    const token = super.inlineText(source);
    const dollar = token?.raw.indexOf('$', 1) ?? 0;
    if (token && dollar > 0) token.raw = token.raw.slice(0, dollar);
    return token;
  }

  #wrap<Type extends string>(type: Type, raw: string, text: string): Omit<Tokens.Em, 'type'> & { type: Type } {
    return { type, raw, text, tokens: this.lexer.inlineTokens(text) };
  }
}

function math(source: string): MathToken | undefined {
  const display = DISPLAY_MATH.exec(source);
  const [raw, ...forms] = display ?? INLINE_MATH.exec(source) ?? [];
  return raw ? { type: 'math', raw, text: forms.join(''), display: !!display } : undefined;
}

class InlineLexer extends Lexer {
  #depth = 0;

  override inlineTokens(source: string, tokens: Token[] = []): Token[] {
    if (this.#depth++ > MAX_DEPTH) tokens.push(plain(source));
    else super.inlineTokens(source, tokens);
    this.#depth--;
    return tokens;
  }
}

const plain = (raw: string): Token => ({ type: 'text', raw, text: raw });

/** True for a link whose address has not fully arrived. */
export const isUnfinished = (href: string): boolean => href === END;

export const withoutEnd = (text: string): string => text.replace(END, '');

/** Reads inline markup. While `open`, more text may follow, and no marker that waits for its partner shows. */
export function parseInline(text: string, links: Links, open: boolean): Token[] {
  const markers = text.match(/[*_~`]{1,3}|[[<@$]|\]\(/g)?.length ?? 0;
  if (markers > MAX_MARKERS) return [plain(text)];
  const lexer = new InlineLexer({ gfm: true, tokenizer: new InlineTokenizer() });
  lexer.tokens.links = links;
  return lexer.inlineTokens(
    open ? text.replace(/(?:[*_~`]{1,6}|\\|!(?<=\s!)|&#?\w{0,8}|<(?:br ?\/?|b)?)$/, '') + END : text,
  );
}
