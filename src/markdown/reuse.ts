import type { Block } from './blocks.js';
import type { Context } from './context.js';
import type { Shape } from './patch.js';

/** Draws a finished block again only when the revision or its `variant` has changed. */
export function onlyOnce(block: Block, context: Context, variant: string, open: boolean, draw: () => Shape[]): Shape[] {
  if (open) return draw();
  if (block.drawn?.revision !== context.revision || block.drawn.variant !== variant) {
    block.drawn = { revision: context.revision, variant, shapes: draw() };
  }
  return block.drawn.shapes;
}

type Draw = (child: Block, open: boolean, index: number) => Shape[];

/** Draws the children of a block. When it is `open`, its last child is still arriving. */
export function drawEach({ children }: Block, context: Context, open: boolean, variant: string, draw: Draw): Shape[] {
  const shapes: Shape[] = [];
  children.forEach((child, index) => {
    const isOpen = open && index === children.length - 1;
    for (const drawn of onlyOnce(child, context, variant, isOpen, () => draw(child, isOpen, index))) shapes.push(drawn);
  });
  return shapes;
}

export const GROUP = 24;

/** Long runs of siblings are drawn in groups, which the browser passes over whole when it lays out and paints. */
export function inGroups<Item>(items: Item[], size: number, draw: (group: Item[], start: number) => Shape[]): Shape[] {
  const shapes: Shape[] = [];
  for (let start = 0; start < items.length; start += size)
    shapes.push(...draw(items.slice(start, start + size), start));
  return shapes;
}
