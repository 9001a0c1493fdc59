import { SugarHigh, tokenize, type ParseOptions } from 'sugar-high/core';
import { lang, languages } from 'sugar-high/lang';
import type { Block } from './blocks.js';
import type { Context } from './context.js';
import type { Shape } from './patch.js';
import { contentOf } from './shield.js';

const MAX_LINE_LENGTH = 500;
const COLOURED = new Set(['keyword', 'string', 'class', 'comment']);
const MAY_SPAN_LINES = /\/\*|`|"""|'''|<!--/;

/** For a line that ends inside a comment or string: the line that opened it. */
const openers = new WeakMap<Block, string>();

/** Colours lines one at a time and in order, so a new line costs the same however many came before. */
export function colourer(name: string, { cache }: Context): ((lines: Block[], index: number) => Shape[]) | undefined {
  const id = lang(name);
  const config = languages.find((language) => language.id === id)?.config;
  if (!config) return undefined;
  return (lines, index) => {
    const line = lines[index] as Block;
    const opener = openers.get(lines[index - 1] as Block) ?? '';
    const text = contentOf(line.raw);
    if (text.length > MAX_LINE_LENGTH) return [text];

    // A letter after the line shows whether a comment or string runs on.
    const source = `${opener}${text}x`;
    const key = `${id} ${source}`;
    const shapes = cache.get(key) ?? colour(source, opener.length, config);
    cache.set(key, shapes);
    const runsOn = typeof shapes.at(-1) !== 'string' && MAY_SPAN_LINES.test(source);
    openers.set(line, runsOn ? opener || text : '');
    return shapes.slice(0, -1);
  };
}

/** The shapes of `source` from `start` on, with its last character apart. Plain neighbours share one node. */
function colour(source: string, start: number, config: ParseOptions): Shape[] {
  const runs: { kind: string; text: string }[] = [];
  let end = 0;
  let kind = '';
  for (const [type, value] of tokenize(source, config)) {
    const name = SugarHigh.TokenTypes[type] ?? '';
    kind = COLOURED.has(name) ? name : '';
    const text = source.slice(Math.max(start, end), Math.min((end += value.length), source.length - 1));
    const last = runs.at(-1);
    if (last && (last.kind === kind || !text.trim())) last.text += text;
    else if (text) runs.push({ kind, text });
  }
  // Whatever the tokenizer makes of odd code, no character is lost.
  runs.push({ kind, text: source.slice(Math.max(start, end), -1) });
  if (runs.at(-1)?.text) runs.push({ kind: '', text: '' });
  return runs.map((run) =>
    run.kind ? { tag: 'span', children: [run.text], attributes: { class: run.kind } } : run.text,
  );
}
