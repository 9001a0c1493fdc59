import { fill } from '../../src/language/index.js';
import { BlockStream } from '../../src/markdown/block-stream.js';
import { parseBlocks } from '../../src/markdown/blocks.js';
import { Definitions } from '../../src/markdown/definitions.js';
import { drawBlocks } from '../../src/markdown/draw-blocks.js';
import { typesetter } from '../../src/markdown/on-demand.js';

// Formulas stay TeX.
typesetter.need = () => undefined;

function setUp() {
  const definitions = new Definitions();
  const context = {
    t: fill,
    links: definitions.links,
    revision: 0,
    sources: [],
    cache: new Map(),
    clickedImages: new Set(),
    imageOrigins: () => '*',
    fenceElement() {},
    redraw() {},
  };
  function draw(root, open) {
    if (definitions.takeChange()) Object.assign(context, { cache: new Map(), revision: context.revision + 1 });
    return drawBlocks(root, context, open);
  }
  return { draw, define: definitions.add };
}

/** The shapes that a view would put on the page for the finished `text`. */
export function shapesOf(text) {
  const { draw, define } = setUp();
  return draw(parseBlocks(text, false, define), false);
}

/** The shapes after each of `chunks`. */
export function streamShapes(chunks) {
  const { draw, define } = setUp();
  const stream = new BlockStream(define);
  return chunks.map((chunk) => draw(stream.append(chunk), true));
}

/** Shapes as short HTML: an address or a telling class stands bare in its tag, and code has no frame or spans. */
function toOutline(shape, inCode = false) {
  if (typeof shape === 'string') return shape;
  const { tag, children, attributes = {} } = shape;
  if (tag === 'figcaption') return '';
  const content = children.map((child) => toOutline(child, inCode || tag === 'code')).join('');
  const detail = attributes.href ?? /display|footnote/.exec(attributes.class)?.[0];
  return inCode ? content : `<${tag}${detail ? ` ${detail}` : ''}>${content}</${tag}>`;
}

const outline = (shapes) => shapes.map((shape) => toOutline(shape)).join('');

export const outlineOf = (text) => outline(shapesOf(text));

/** The outline after every `step` characters. */
export const streamOutlines = (text, step = 1) =>
  streamShapes(text.match(new RegExp(`[^]{1,${step}}`, 'g'))).map(outline);
