import type { Tokens } from 'marked';
import { joinRaw, type Block } from './blocks.js';
import type { Context } from './context.js';
import { drawMath } from './draw-inline.js';
import { decodeEntities } from './entities.js';
import { drawFenceElement } from './fence-element.js';
import { drawEach, GROUP, inGroups } from './reuse.js';
import { MAX_COLOURED } from './limits.js';
import { highlighter } from './on-demand.js';
import { shape, type ElementShape, type Shape } from './patch.js';
import { contentOf } from './shield.js';
import { strings } from './strings.js';

export function drawCode(token: Tokens.Code, block: Block, context: Context, open: boolean): Shape {
  const [language = ''] = decodeEntities(token.lang ?? '').split(/\s/);
  const asCode = (): Shape => drawListing(language, block, context, open);
  const element = isClosedFence(token) && context.fenceElement(language);
  if (element) return drawFenceElement(element, codeOf(block), context, asCode);
  return language === 'math' && !open ? shape('p', [drawMath(codeOf(block), true, context)]) : asCode();
}

/** The token's own text lacks the lines that a stream has folded away. */
const codeOf = ({ children }: Block): string => contentOf(joinRaw(children)).slice(0, -1);

function isClosedFence({ raw }: Tokens.Code): boolean {
  const fence = /^ {0,3}(`{3,}|~{3,})/.exec(raw)?.[1];
  const lines = raw.trimEnd();
  const last = lines.slice(lines.lastIndexOf('\n'));
  return !!fence && /^\n {0,3}[`~]+$/.test(last) && last.trimStart().startsWith(fence);
}

function drawListing(language: string, block: Block, context: Context, open: boolean): Shape {
  const colour = language ? highlighter.need(context.redraw)?.colourer(language) : undefined;
  const lines = drawEach(block, context, open, language, ({ raw }, isOpen, index) => {
    const text = contentOf(raw);
    // The line break comes with the next line, so that a growing line is only ever appended to.
    if (isOpen) return [shape('span', [text.slice(0, -1)])];
    const above = block.children[index - 1]?.drawn?.shapes[0] as ElementShape | undefined;
    return [colour && index < MAX_COLOURED ? colour(text, above) : shape('span', [text])];
  });
  const groups = inGroups(lines, GROUP, (group) => [shape('span', group)]);

  const copy = shape('button', [context.t(strings.copy)], { type: 'button', 'data-copy': '', 'aria-live': 'polite' });
  return shape('figure', [
    shape('figcaption', [shape('span', [language]), copy]),
    shape('pre', [shape('code', groups, language ? { class: `language-${language}` } : {})], { tabindex: '0' }),
  ]);
}
