import { parseBlocks } from '../../../src/markdown/blocks.js';
import { drawBlocks } from '../../../src/markdown/draw-blocks.js';
import { entityTable } from '../../../src/markdown/on-demand.js';

await new Promise((resolve) => entityTable(resolve) && resolve());

/** The shapes that a view would put on the page for the finished `text`. */
export function shapesOf(text) {
  const links = Object.create(null);
  const root = parseBlocks(text, (definition) => (links[definition.tag] ??= definition));
  const context = {
    labels: { copy: 'Copy' },
    links,
    revision: 0,
    cache: new Map(),
    showsImage: () => true,
    redraw() {},
  };
  return drawBlocks(root, context, false);
}
