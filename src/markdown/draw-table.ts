import type { Tokens } from 'marked';
import type { Block } from './blocks.js';
import type { Context } from './context.js';
import { drawInline } from './draw-inline.js';
import { shape, type Shape } from './patch.js';
import { toPieces } from './pieces.js';
import { drawEach, GROUP, inGroups } from './reuse.js';

/** While a table grows past this many rows, later groups are laid out alone, so that a row costs what the last did. */
const ROWS_TOGETHER = GROUP * 2;

/** A short cell stays on one line, and a longer one keeps its column from being squeezed to a word's width. */
function sizeOf(cell: string): string | undefined {
  const { length } = cell.replace(/\]\([^)]*/g, '').replace(/[\u2e80-\ud7af]/g, '..');
  return length > 40 ? 'long' : length > 14 ? 'medium' : undefined;
}

export function drawRows(table: Block, { align }: Tokens.Table, context: Context, open: boolean): Shape[] {
  const rows = drawEach(table, context, open, align.join(), ({ cells = [] }, isOpen, index) => {
    const growing = isOpen ? cells.findLastIndex(Boolean) : -1;
    const drawn = cells.map((text, column) => {
      const content = toPieces(text).flatMap((piece) => drawInline(piece, context, column === growing, true));
      return shape(index ? 'td' : 'th', content, { class: sizeOf(text), align: align[column] ?? undefined });
    });
    return [shape('tr', drawn)];
  });
  const groups = inGroups(rows.slice(1), GROUP, (group, start) => [
    shape('tbody', group, { class: open && start >= ROWS_TOGETHER ? 'apart' : undefined }),
  ]);
  return [shape('thead', rows.slice(0, 1)), ...groups];
}
