import type { Tokens } from 'marked';
import type { Block } from './blocks.js';
import type { Context } from './context.js';
import { drawCode } from './draw-code.js';
import { drawInline } from './draw-inline.js';
import { GROUP, inGroups, onlyOnce } from './reuse.js';
import { shape, type Shape } from './patch.js';
import { strings } from './strings.js';
import { toPieces } from './pieces.js';

/** Columns take their widths from this many rows, so later rows move nothing and are laid out alone. */
const MEASURED_ROWS = 4;

/** HTML has no wrapper for a list's items, so a list longer than this goes on as another. */
const LIST_GROUP = 100;

/** A row of cells that waits for the line under it, which will make it a table's head. */
const WAITING_HEAD = /(?:^|\n)\|.*\n?$/;

/** Where a block stands. It decides on direction and on whether text is wrapped in a paragraph. */
type Place = 'top' | 'nested' | 'tight';

type Draw = (child: Block, open: boolean, index: number) => Shape[];

/** Draws the children of `block`. When it is `open`, its last child is still arriving. */
export function drawBlocks(block: Block, context: Context, open: boolean, place: Place = 'top'): Shape[] {
  const shapes = drawEach(block, context, open, place, (child, isOpen) => drawBlock(child, context, isOpen, place));
  return inGroups(shapes, GROUP, (group, start) => (start ? [shape('div', group, { class: 'group' })] : group));
}

function drawEach({ children }: Block, context: Context, open: boolean, variant: string, draw: Draw): Shape[] {
  const shapes: Shape[] = [];
  children.forEach((child, index) => {
    const isOpen = open && index === children.length - 1;
    for (const drawn of onlyOnce(child, context, variant, isOpen, () => draw(child, isOpen, index))) shapes.push(drawn);
  });
  return shapes;
}

function drawBlock(block: Block, context: Context, open: boolean, place: Place): Shape[] {
  const { token } = block;
  // `dir="auto"` skips descendants that have a `dir`, so nested blocks get theirs from the styles.
  const direction = { dir: place === 'top' ? 'auto' : undefined };
  switch (token?.type) {
    case 'paragraph':
    case 'text': {
      const text = drawText(block, context, open);
      return place === 'tight' || !text.length ? text : [shape('p', text, direction)];
    }
    case 'heading':
      return [shape(`h${token.depth}`, drawText(block, context, open), direction)];
    case 'hr':
      return [shape('hr')];
    case 'code':
      return [drawCode(token, block.children, context, open)];
    case 'blockquote':
      return [shape('blockquote', drawBlocks(block, context, open, 'nested'), direction)];
    case 'list': {
      const inner = block.loose ? 'nested' : 'tight';
      const items = drawEach(block, context, open, inner, (item, isOpen) => drawBlock(item, context, isOpen, inner));
      return inGroups(items, LIST_GROUP, (group, index) => {
        const first = index + +token.start;
        const start = token.ordered && first !== 1 ? `${first}` : undefined;
        return [shape(token.ordered ? 'ol' : 'ul', group, { ...direction, start, class: index ? 'group' : undefined })];
      });
    }
    case 'list_item': {
      const content = drawBlocks(block, context, open, place);
      if (!token.task) return [shape('li', content)];
      const checked = token.checked ? '' : undefined;
      const box = shape('input', [], {
        type: 'checkbox',
        disabled: '',
        checked,
        'aria-label': context.t(strings.task),
      });
      return [shape('li', [box, ...content], { class: 'task' })];
    }
    case 'table':
      return [shape('table', drawRows(block, token, context, open), { ...direction, tabindex: '0' })];
    default:
      return [];
  }
}

function drawText(block: Block, context: Context, open: boolean): Shape[] {
  return drawEach(block, context, open, '', ({ raw }, isOpen, index) => {
    const text = (isOpen ? raw.replace(WAITING_HEAD, '') : raw).replace(/\n[ \t]+/g, '\n');
    const shapes = drawInline(index ? text : text.replace(/^[ \t]+/, ''), context, isOpen);
    return index ? [shape('span', shapes, { class: 'piece' })] : shapes;
  });
}

function drawRows(table: Block, { align }: Tokens.Table, context: Context, open: boolean): Shape[] {
  const sample = table.children.slice(0, MEASURED_ROWS);
  const widths = align.map((_, column) => {
    const lengths = sample.map(
      ({ cells }) => cells?.[column]?.replace(/\]\(.*/, '').replace(/[\u2e80-\ud7af]/g, '..').length ?? 0,
    );
    const longest = Math.max(...lengths);
    return longest > 32 ? 'wide' : longest > 12 ? 'medium' : longest > 4 ? undefined : 'narrow';
  });
  const rows = drawEach(table, context, open, widths.join(), ({ cells = [] }, isOpen, index) => {
    const growing = isOpen ? cells.findLastIndex(Boolean) : -1;
    const drawn = cells.map((text, column) => {
      const content = toPieces(text).flatMap((piece) => drawInline(piece, context, column === growing, true));
      return shape(index ? 'td' : 'th', content, { class: widths[column], align: align[column] ?? undefined });
    });
    return [shape('tr', drawn)];
  });
  return [shape('thead', rows.slice(0, 1)), ...inGroups(rows.slice(1), GROUP, (group) => [shape('tbody', group)])];
}
