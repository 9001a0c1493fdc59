import type { MarkedToken, Token, Tokens } from 'marked';
import { withCitations } from './citations.js';
import { cached, type Context } from './context.js';
import { decodeEntities } from './entities.js';
import { drawNoteMarker } from './footnotes.js';
import { drawImage } from './image.js';
import { isUnfinished, parseInline, withoutEnd } from './inline-lexer.js';
import type { OwnToken } from './inline-tokenizer.js';
import { typesetter } from './on-demand.js';
import { shape, type Shape } from './patch.js';
import { safeHref } from './safe-url.js';

const MAY_HOLD_MARKUP = /[*_~`[<&\\$@\n]|:\/\/|www\./;

/** In a table's cell `<br>` is a line break. */
export function drawInline(text: string, context: Context, open: boolean, inCell = false): Shape[] {
  if (!MAY_HOLD_MARKUP.test(text)) return text ? [text] : [];
  const draw = (): Shape[] =>
    withCitations(drawTokens(parseInline(text, context.links, open), context, inCell), context);
  return open ? draw() : cached(context, +inCell + text, draw);
}

/** Shows the TeX until the typesetter has loaded. */
export function drawMath(tex: string, display: boolean, context: Context): Shape {
  return typesetter.need(context.redraw)?.drawFormula(tex, display) ?? drawTex(tex, display);
}

const drawTex = (tex: string, display: boolean): Shape =>
  shape('code', [tex], { class: display ? 'math display' : 'math' });

function drawTokens(tokens: Token[], context: Context, inCell: boolean): Shape[] {
  const shapes: Shape[] = [];
  for (const next of tokens.flatMap((token) => drawToken(token as MarkedToken, context, inCell))) {
    // Neighbouring text is one node, however marked has cut it.
    if (typeof next === 'string' && typeof shapes.at(-1) === 'string') shapes[shapes.length - 1] += next;
    else if (next) shapes.push(next);
  }
  return shapes;
}

function drawToken(token: MarkedToken | OwnToken, context: Context, inCell: boolean): Shape | Shape[] {
  switch (token.type) {
    case 'strong':
    case 'em':
    case 'del':
      return shape(token.type, drawTokens(token.tokens, context, inCell));
    case 'codespan':
      return shape('code', [token.text]);
    case 'br':
      return shape('br');
    case 'escape':
      return token.text;
    case 'math': {
      const { tex, display, closed } = token.formula;
      return closed ? drawMath(tex, display, context) : drawTex(tex, display);
    }
    case 'noteMarker':
      return drawNoteMarker(token.label, token.hasNote);
    case 'link':
    case 'image':
      return drawLink(token, context, inCell);
    default: {
      const lines = inCell ? withoutEnd(token.raw).split(/<br ?\/?>/i) : [withoutEnd(token.raw)];
      return lines.flatMap((line, index) => [index ? shape('br') : '', decodeEntities(line)]);
    }
  }
}

function drawLink(token: Tokens.Link | Tokens.Image, context: Context, inCell: boolean): Shape | Shape[] {
  const isBare = 'autolink' in token;
  const label = isBare ? [token.text] : drawTokens(token.tokens, context, inCell);
  const address = isBare ? token.href : decodeEntities(token.href);
  const href = isUnfinished(address) ? undefined : safeHref(address);
  const title = token.title ? decodeEntities(token.title) : undefined;
  if (token.type === 'link')
    return shape('a', label, href ? { href, title, target: '_blank', rel: 'noopener noreferrer' } : {});
  return drawImage(label, href, title, context);
}
