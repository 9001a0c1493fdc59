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
