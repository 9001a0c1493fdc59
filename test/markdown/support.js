import { fill } from '../../src/language/translate.js';
import { BlockStream } from '../../src/markdown/block-stream.js';
import { parseBlocks } from '../../src/markdown/blocks.js';
import { drawBlocks } from '../../src/markdown/draw-blocks.js';

function setUp() {
  const links = Object.create(null);
  const context = {
    t: fill,
    // As in a view, labels are looked up one by one.
    links: new Proxy({}, { get: (_, label) => links[label] }),
    revision: 0,
    cache: new Map(),
    clickedImages: new Set(),
    imageOrigins: () => '*',
    fenceElement() {},
    redraw() {},
  };
  return { context, define: (definition) => (links[definition.tag] ??= definition) };
}

/** The shapes that a view would put on the page for the finished `text`. */
export function shapesOf(text) {
  const { context, define } = setUp();
  return drawBlocks(parseBlocks(text, define), context, false);
}

/** The shapes after each of `chunks`. */
export function streamShapes(chunks) {
  const { context, define } = setUp();
  const stream = new BlockStream(define);
  return chunks.map((chunk) => drawBlocks(stream.append(chunk), context, true));
}
