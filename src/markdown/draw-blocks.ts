import type { Block } from './blocks.js';
import type { Context } from './context.js';
import { drawCode } from './draw-code.js';
import { drawInline } from './draw-inline.js';
import { drawRows } from './draw-table.js';
import { drawNote } from './footnotes.js';
import { drawEach, GROUP, inGroups } from './reuse.js';
import { shape, type Shape } from './patch.js';
import { contentOf } from './shield.js';
import { strings } from './strings.js';

/** While a paragraph grows past this many pieces, later ones are laid out alone, each from a new line. */
const PIECES_TOGETHER = 6;

/** HTML has no wrapper for a list's items, so a list longer than this goes on as another. */
const LIST_GROUP = 100;

/** A row of cells that waits for the line under it, which will make it a table's head. */
const WAITING_HEAD = /(?:^|\n)\|.*\n?$/;

/** Where a block stands. It decides on direction and on whether text is wrapped in a paragraph. */
type Place = 'top' | 'nested' | 'tight';

/** Draws the children of `block`. When it is `open`, its last child is still arriving. */
export function drawBlocks(block: Block, context: Context, open: boolean, place: Place = 'top'): Shape[] {
  const shapes = drawEach(block, context, open, place, (child, isOpen) => drawBlock(child, context, isOpen, place));
  return inGroups(shapes, GROUP, (group, start) => (start ? [shape('div', group, { class: 'group' })] : group));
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
      return [drawCode(token, block, context, open)];
    case 'blockquote':
      return [shape('blockquote', drawBlocks(block, context, open, 'nested'), direction)];
    case 'footnote':
      return [drawNote(token.label, drawBlocks(block, context, open, 'nested'), direction.dir)];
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
  return drawEach(block, context, open, `${open}`, ({ raw }, isOpen, index) => {
    const text = contentOf(isOpen ? raw.replace(WAITING_HEAD, '') : raw).replace(/\n[ \t]+/g, '\n');
    const shapes = drawInline(index ? text : text.replace(/^[ \t]+/, ''), context, isOpen);
    return index ? [shape('span', shapes, { class: open && index >= PIECES_TOGETHER ? 'apart' : undefined })] : shapes;
  });
}
