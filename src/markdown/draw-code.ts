import type { Tokens } from 'marked';
import type { Block } from './blocks.js';
import type { Context } from './context.js';
import { decodeEntities, drawMath } from './draw-inline.js';
import { GROUP, inGroups, onlyOnce } from './reuse.js';
import { MAX_COLOURED } from './limits.js';
import { copier, highlighter } from './on-demand.js';
import { shape, type Shape } from './patch.js';
import { strings } from './strings.js';

export function drawCode(token: Tokens.Code, lines: Block[], context: Context, open: boolean): Shape {
  const [language = ''] = decodeEntities(token.lang ?? '', context).split(/\s/);
  if (language === 'math' && !open) return shape('p', [drawMath(token.text, true, context)]);

  const colour = language ? highlighter.need(context.redraw)?.colourer(language, context) : undefined;
  const groups = inGroups(lines, GROUP, (group, start) =>
    onlyOnce(group.at(-1) as Block, context, '', start + GROUP >= lines.length, () => {
      const drawn = group.map(({ raw }, offset) => {
        const index = start + offset;
        // The line break comes with the next line, so that a growing line is only ever appended to.
        if (open && index === lines.length - 1) return shape('span', [raw.slice(0, -1)]);
        return shape('span', colour && index < MAX_COLOURED ? colour(lines, index) : [raw]);
      });
      return [shape('span', drawn)];
    }),
  );

  // Safari opens the clipboard only during the click itself, so the code has to be there before.
  copier.need(context.redraw);
  const copy = shape('button', [context.t(strings.copy)], { type: 'button', 'aria-live': 'polite' });
  return shape('figure', [
    shape('figcaption', [shape('span', [language]), copy]),
    shape('pre', [shape('code', groups, language ? { class: `language-${language}` } : {})], { tabindex: '0' }),
  ]);
}
