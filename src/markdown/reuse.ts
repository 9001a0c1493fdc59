import type { Block } from './blocks.js';
import type { Context } from './context.js';
import type { Shape } from './patch.js';

/** Lets what a new parse has left unchanged keep what it was drawn as `before`. Returns whether that is all of `block`. */
export function keepDrawn(block: Block, before?: Block): boolean {
  if (block === before) return true;
  if (!before || block.token?.type !== before.token?.type) return false;
  const { raw, loose, children } = block;
  let isSame = raw === before.raw && !loose === !before.loose && children.length === before.children.length;
  children.forEach((child, index) => (isSame = keepDrawn(child, before.children[index]) && isSame));
  if (isSame) block.drawn = before.drawn;
  return isSame;
}

type Draw = (child: Block, open: boolean, index: number) => Shape[];

/**
 * Draws the children of a block. When it is `open`, its last child is still arriving. A finished one is drawn again only
 * when the revision or its `variant` has changed.
 */
export function drawEach(
  { children }: Block,
  { revision }: Context,
  open: boolean,
  variant: string,
  draw: Draw,
): Shape[] {
  const shapes: Shape[] = [];
  children.forEach((child, index) => {
    const isOpen = open && index === children.length - 1;
    let { drawn } = child;
    if (isOpen || drawn?.revision !== revision || drawn.variant !== variant)
      drawn = { revision, variant, shapes: draw(child, isOpen, index) };
    child.drawn = isOpen ? undefined : drawn;
    for (const each of drawn.shapes) shapes.push(each);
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
