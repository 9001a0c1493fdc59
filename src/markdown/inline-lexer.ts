import { Lexer, type Links, type Token } from 'marked';
import { findFormulas, replaceFormulas } from './formulas.js';
import { END, FORMULA_MARK, InlineTokenizer } from './inline-tokenizer.js';
import { MAX_DEPTH, MAX_MARKERS } from './limits.js';

class InlineLexer extends Lexer {
  #depth = 0;

  override inlineTokens(source: string, tokens: Token[] = []): Token[] {
    if (this.#depth++ > MAX_DEPTH) tokens.push(plain((this.options.tokenizer as InlineTokenizer).withSource(source)));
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
export function parseInline(source: string, links: Links, open: boolean): Token[] {
  const tokenizer = new InlineTokenizer();
  tokenizer.formulas = findFormulas(source).filter(({ closed }) => closed || open);
  const text = replaceFormulas(source, tokenizer.formulas, (_, number) => FORMULA_MARK + number + FORMULA_MARK);
  const markers = text.match(/[*_~`]{1,3}|[[<@]|\]\(/g)?.length ?? 0;
  if (markers > MAX_MARKERS) return [plain(source)];
  const lexer = new InlineLexer({ gfm: true, tokenizer });
  lexer.tokens.links = links;
  return lexer.inlineTokens(
    open ? text.replace(/(?:[*_~`]{1,6}|\\|!(?<=\s!)|&#?\w{0,8}|<(?:br ?\/?|b)?)$/, '') + END : text,
  );
}
