import { Tokenizer, type Token, type Tokens } from 'marked';
import { MAX_QUOTE_GAPS, PIECE_LENGTH } from './limits.js';
import { countCells, escapeInnerBars, keepSurplus } from './table-row.js';

export type OnDefinition = (definition: Tokens.Def) => void;

export interface FootnoteToken {
  type: 'footnote';
  raw: string;
  label: string;
  tokens: Token[];
}

/** A note goes on over indented lines, and over lines directly under it that start no other block. */
const FOOTNOTE =
  /^ {0,3}\[\^([^\]\s]{1,99})\]: *(.*(?:\n+(?: {4}|\t).*|\n(?! *(?:\[[^\]\n]{1,99}\]:|[-*+#>|]|\d+[.)] |```|~~~|\n|$)).*)*)/;
const FOOTNOTE_LINE = /\n {0,3}\[\^[^\]\s]{1,99}\]:/;

/** A scheme, a path, a host or a file's name. In `[Answer]: Yes` there is none, and the line is text. */
const ADDRESS = /^(?:$|[a-z][\w+.-]*:\S|[/#?]|\.\.?\/)|\w\.[a-z]{2,}\d?(?:[/#?:]|$)/i;

/** marked's blocks without HTML, with footnotes, and with bounds where its time would grow with the square. */
export class BlockTokenizer extends Tokenizer {
  onDefinition?: OnDefinition;
  #definitions = 0;

  // HTML is text, so its turn, which comes just before that of definitions, is free for footnotes.
  override html(source: string): Tokens.HTML | undefined {
    const [raw, label = '', text = ''] = FOOTNOTE.exec(source) ?? [];
    if (!raw) return undefined;
    this.onDefinition?.({ type: 'def', raw: label, tag: `^${label.toLowerCase()}`, href: '', title: '' });
    const { top } = this.lexer.state;
    this.lexer.state.top = true;
    const tokens = this.lexer.blockTokens(text.replace(/^(?: {4}|\t)/gm, ''), []);
    this.lexer.state.top = top;
    return { type: 'footnote', raw, label, tokens } satisfies FootnoteToken as unknown as Tokens.HTML;
  }

  override paragraph(source: string): Tokens.Paragraph | undefined {
    const paragraph = super.paragraph(source);
    const note = paragraph?.raw.search(FOOTNOTE_LINE) ?? -1;
    return note < 0 ? paragraph : super.paragraph(source.slice(0, note));
  }

  override blockquote(source: string): Tokens.Blockquote | undefined {
    const quote = this.rules.block.blockquote.exec(source)?.[0];
    if (!quote) return undefined;
    if ((quote.match(/^(?! *>).+\n *>/gm)?.length ?? 0) > MAX_QUOTE_GAPS) throw new RangeError();
    return super.blockquote(source);
  }

  // marked looks for an underline from every line of a list item, which is quadratic without a bound.
  override lheading(source: string): Tokens.Heading | undefined {
    const near = source.slice(0, PIECE_LENGTH);
    return /\n {0,3}[=-]+ *$/m.test(near) ? super.lheading(near) : undefined;
  }

  override table(source: string): Tokens.Table | undefined {
    const [found, head = '', rule = '', body = ''] = this.rules.block.table.exec(source) ?? [];
    if (!found || !/[:|]/.test(rule)) return undefined;
    const columns = countCells(rule);
    const escapedHead = escapeInnerBars(head, columns);
    if (countCells(escapedHead) !== columns) return undefined;
    const rows = body.split('\n').map((row) => keepSurplus(escapeInnerBars(row, columns), columns));
    const table = super.table([escapedHead, rule, ...rows].join('\n'));
    return table && { ...table, raw: found.slice(0, found.indexOf('\n', found.trimEnd().length) >>> 0) };
  }

  // marked drops a repeated label's token, and lines are counted from the tokens.
  override def(source: string): Tokens.Def | undefined {
    const definition = super.def(source);
    if (!definition || !(ADDRESS.test(definition.href) || /\]:\s*</.test(definition.raw))) return undefined;
    this.onDefinition?.(definition);
    return { ...definition, tag: `${this.#definitions++}` };
  }
}
