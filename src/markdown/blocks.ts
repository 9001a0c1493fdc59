import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import { BlockTokenizer, type FootnoteToken, type OnDefinition } from './block-tokenizer.js';
import { MAX_DEPTH } from './limits.js';
import type { Shape } from './patch.js';
import { toPieces } from './pieces.js';
import { shield } from './shield.js';

/** A block, or one of its parts: a list's item, a table's row, a line of code, a piece of a paragraph. */
export interface Block {
  /** Shielded, as marked saw it. */
  raw: string;
  children: Block[];
  /** Lines and pieces have none. */
  token?: MarkedToken | FootnoteToken;
  cells?: string[];
  loose?: boolean;
  /** What this was last drawn as, and the conditions under which that holds. */
  drawn?: { revision: number; variant: string; shapes: Shape[] };
}

class BlockLexer extends Lexer {
  #depth = 0;
  /** Characters left to read. marked reads a quote again for each line that lacks its `>`. */
  allowance = 0;

  override blockTokens<List extends Token[]>(source: string, tokens: List, clipped?: boolean): List {
    this.allowance -= source.length;
    if (this.allowance < 0) throw new RangeError();
    if (this.#depth++ > MAX_DEPTH) tokens.push({ type: 'text', raw: source, text: source, tokens: this.inline('') });
    else super.blockTokens(source, tokens, clipped);
    this.#depth--;
    return tokens;
  }
}

/** Reads the block structure of `text`. Inline markup is left for drawing, when it can be cached. */
export function parseBlocks(text: string, open: boolean, onDefinition?: OnDefinition): Block {
  const source = shield(text, open);
  const tokenizer = new BlockTokenizer();
  tokenizer.onDefinition = onDefinition;
  const lexer = new BlockLexer({ gfm: true, tokenizer });
  lexer.allowance = source.length * MAX_DEPTH * 2;
  const tokens: Token[] = [];
  try {
    lexer.blockTokens(source, tokens);
  } catch (error) {
    if (!(error instanceof RangeError)) reportError(error);
    // Past a limit, or past the stack of the engine's regular expressions: the rest shows as one paragraph.
    const rest = source.slice(joinRaw(tokens).length);
    tokens.push({ type: 'paragraph', raw: rest, text: rest });
  }
  return { raw: source, children: tokens.map(toBlock) };
}

export const joinRaw = (parts: { raw: string }[]): string => parts.map(({ raw }) => raw).join('');

const leaf = (raw: string): Block => ({ raw, children: [] });

function toBlock(generic: Token): Block {
  const token = generic as MarkedToken | FootnoteToken;
  const block: Block = { raw: token.raw, children: [], token };
  switch (token.type) {
    case 'list':
      block.loose = token.loose;
      block.children = token.items.map(toBlock);
      break;
    case 'list_item': {
      const first = token.tokens[0] as Tokens.Paragraph;
      // In a loose list marked puts the box back into the text.
      if (token.task && token.loose) first.text = first.text.slice(4);
      block.children = token.tokens.filter(({ type }) => type !== 'checkbox').map(toBlock);
      break;
    }
    case 'footnote':
    case 'blockquote':
      block.children = token.tokens.map(toBlock);
      break;
    case 'table':
      block.children = [token.header, ...token.rows].map((row, index) => {
        const cells = row.map(({ text }) => text);
        return { ...leaf(cells.join('|') + (index ? '\n' : '\n\n')), cells };
      });
      break;
    case 'code':
      block.children = (token.text && token.text.replace(token.codeBlockStyle ? /\n?$/ : /$/, '\n'))
        .split(/(?<=\n)/)
        .map(leaf);
      break;
    case 'heading':
    case 'paragraph':
    case 'text':
      block.children = toPieces(token.text).map(leaf);
  }
  return block;
}
