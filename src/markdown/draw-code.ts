import type { Tokens } from 'marked';
import { joinRaw, type Block } from './blocks.js';
import type { Context } from './context.js';
import { drawMath } from './draw-inline.js';
import { decodeEntities } from './entities.js';
import { drawFenceElement } from './fence-element.js';
import { GROUP, inGroups, onlyOnce } from './reuse.js';
import { MAX_COLOURED } from './limits.js';
import { highlighter } from './on-demand.js';
import { shape, type Shape } from './patch.js';
import { contentOf } from './shield.js';
import { strings } from './strings.js';

export function drawCode(token: Tokens.Code, lines: Block[], context: Context, open: boolean): Shape {
  const [language = ''] = decodeEntities(token.lang ?? '').split(/\s/);
  const asCode = (): Shape => drawListing(language, lines, context, open);
  const element = isClosedFence(token) && context.fenceElement(language);
  if (element) return drawFenceElement(element, codeOf(lines), context, asCode);
  return language === 'math' && !open ? shape('p', [drawMath(codeOf(lines), true, context)]) : asCode();
}

/** The token's own text lacks the lines that a stream has folded away. */
const codeOf = (lines: Block[]): string => contentOf(joinRaw(lines)).slice(0, -1);

function isClosedFence({ raw }: Tokens.Code): boolean {
  const fence = /^ {0,3}(`{3,}|~{3,})/.exec(raw)?.[1];
  const lines = raw.trimEnd();
  const last = lines.slice(lines.lastIndexOf('\n'));
  return !!fence && /^\n {0,3}[`~]+$/.test(last) && last.trimStart().startsWith(fence);
}

function drawListing(language: string, lines: Block[], context: Context, open: boolean): Shape {
  const colour = language ? highlighter.need(context.redraw)?.colourer(language, context) : undefined;
  const groups = inGroups(lines, GROUP, (group, start) =>
    onlyOnce(group.at(-1) as Block, context, '', start + GROUP >= lines.length, () => {
      const drawn = group.map(({ raw }, offset) => {
        const index = start + offset;
        // The line break comes with the next line, so that a growing line is only ever appended to.
        if (open && index === lines.length - 1) return shape('span', [contentOf(raw).slice(0, -1)]);
        return shape('span', colour && index < MAX_COLOURED ? colour(lines, index) : [contentOf(raw)]);
      });
      return [shape('span', drawn)];
    }),
  );

  const copy = shape('button', [context.t(strings.copy)], { type: 'button', 'data-copy': '', 'aria-live': 'polite' });
  return shape('figure', [
    shape('figcaption', [shape('span', [language]), copy]),
    shape('pre', [shape('code', groups, language ? { class: `language-${language}` } : {})], { tabindex: '0' }),
  ]);
}
