import { findFormulas, MAY_HOLD_FORMULA, replaceFormulas } from './formulas.js';

// Unicode keeps these code points for a program's own use, and the view takes them out of what it is given.
const TAB = '\ufdd0';
const LINE_BREAK = '\ufdd1';
const QUOTED_LINE_BREAK = '\ufdd2';

const FENCE = /^((?:[ \t>]|[-*+][ \t]|\d{1,9}[.)][ \t])*)(`{3,}(?=[^`]*$)|~{3,})/;
const LIST_ITEM = /^[ \t>]*(?:[-*+]|\d{1,9}[.)])[ \t]/;

const advance = (column: number, character: string): number => column + (character === '\t' ? 4 - (column % 4) : 1);
const widthOf = (text: string): number => [...text].reduce(advance, 0);

/**
 * Hides from marked the white space that it would misread: the line breaks in a formula, after which `=` would make a
 * heading and `-` a bullet, and the tabs that indent fenced code, which it turns into spaces inside a list.
 */
export function shield(source: string, open: boolean): string {
  if (!source.includes('\t') && !MAY_HOLD_FORMULA.test(source)) return source;
  const shielded: string[] = [];
  let prose: string[] = [];
  const addCode = (line: string): void => {
    if (prose.length) shielded.push(shieldFormulas(prose.join('\n'), false));
    shielded.push(line);
    prose = [];
  };

  let fence: { marks: string; column: number; inList: boolean } | undefined;
  let inList = false;
  for (const line of source.split('\n')) {
    const margin = /^[ \t>]*/.exec(line)?.[0] ?? '';
    if (fence?.inList && line && !margin) fence = undefined;
    if (fence) {
      const content = line.slice(margin.length).trimEnd();
      const closes = content.startsWith(fence.marks) && /^[`~]+$/.test(content) && widthOf(margin) < fence.column + 4;
      addCode(closes || !fence.inList ? line : shieldTabs(margin, fence.column) + line.slice(margin.length));
      if (closes) fence = undefined;
      continue;
    }
    inList = LIST_ITEM.test(line) || (inList && (!!margin || !line || !!prose.at(-1)));
    const isIndentedCode = !inList && !prose.at(-1) && /^(?: {4}|\t)/.test(line);
    const [, prefix = '', marks] = FENCE.exec(line) ?? [];
    if (marks && !isIndentedCode) fence = { marks, column: widthOf(prefix), inList: inList && !!prefix };
    if (fence || isIndentedCode) addCode(line);
    else prose.push(line);
  }
  if (prose.length) shielded.push(shieldFormulas(prose.join('\n'), open));
  return shielded.join('\n');
}

/** A tab that reaches past the fence's own `column` belongs to the code. */
function shieldTabs(margin: string, column: number): string {
  let at = 0;
  for (const [index, character] of [...margin].entries()) {
    const next = advance(at, character);
    if (character === '\t' && next > column) {
      return margin.slice(0, index) + ' '.repeat(Math.max(0, column - at)) + margin.slice(index).replaceAll('\t', TAB);
    }
    at = next;
  }
  return margin;
}

function shieldFormulas(prose: string, open: boolean): string {
  return replaceFormulas(prose, findFormulas(prose), ({ index, raw, closed }) => {
    if (!raw.includes('\n') || !(closed || open)) return raw;
    const lineStart = prose.slice(prose.lastIndexOf('\n', index) + 1, index);
    // A row or a heading ends with its line.
    if (/^[\s>]*[|#]/.test(lineStart)) return raw;
    return raw.replaceAll('\n', /^\s*>/.test(lineStart) ? QUOTED_LINE_BREAK : LINE_BREAK);
  });
}

/** Gives back the source that was shielded. */
export const unshield = (text: string): string =>
  text.replace(/[\ufdd0-\ufdd2]/g, (mark) => (mark === TAB ? '\t' : '\n'));

/** The text of a block as it is drawn: unshielded, and without the quote marks that marked could not see. */
export const contentOf = (raw: string): string => unshield(raw.replace(/\ufdd2[ >]*/g, '\n'));
