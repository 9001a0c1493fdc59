import type { Context } from './context.js';
import { shape, type Shape } from './patch.js';
import { safeHref } from './safe-url.js';
import { strings } from './strings.js';

/** "[1]" or "[1, 2]". The group makes `split` keep the numbers. */
const CITATION = /\[(\d{1,3}(?:, ?\d{1,3}){0,9})\]/;
const EMPHASIS = ['strong', 'em', 'del'];

function drawCitation(number: number, { sources, t }: Context): Shape {
  const { url = '', title = url } = sources[number - 1] ?? {};
  const href = url && safeHref(url);
  const about = { class: 'citation', title, 'aria-label': t(strings.source, number, title) };
  const marker = href
    ? shape('a', [`${number}`], { ...about, href, target: '_blank', rel: 'noopener noreferrer' })
    : shape('button', [`${number}`], { ...about, type: 'button', 'data-source': `${number}` });
  return shape('sup', [marker]);
}

function citeIn(text: string, context: Context): Shape[] {
  return text.split(CITATION).flatMap((piece, index) => {
    if (index % 2 === 0) return piece || [];
    const numbers = piece.split(',').map(Number);
    const areKnown = numbers.every((number) => context.sources[number - 1]);
    return areKnown ? numbers.map((number) => drawCitation(number, context)) : `[${piece}]`;
  });
}

/** Makes each number in brackets that is a source's lead there. Links, code and formulas stay as they are. */
export function withCitations(shapes: Shape[], context: Context): Shape[] {
  if (context.sources.length === 0) return shapes;
  return shapes.flatMap((each) => {
    if (typeof each === 'string') return citeIn(each, context);
    return EMPHASIS.includes(each.tag) ? shape(each.tag, withCitations(each.children, context)) : each;
  });
}
