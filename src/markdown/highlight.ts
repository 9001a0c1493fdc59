import { SugarHigh, tokenize, type ParseOptions } from 'sugar-high/core';
import { lang, languages } from 'sugar-high/lang';
import { shape, type ElementShape, type Shape } from './patch.js';

const MAX_LINE_LENGTH = 500;
const COLOURED = new Set(['keyword', 'string', 'class', 'comment']);
const MAY_SPAN_LINES = /\/\*|`|"""|'''|<!--/;

/** For a line that ends inside a comment or string: the line that opened it. */
const openers = new WeakMap<ElementShape, string>();

/** Colours a line by itself and the one `above` it, so a new line costs the same however many came before. */
export function colourer(name: string): ((text: string, above?: ElementShape) => ElementShape) | undefined {
  const id = lang(name);
  const config = languages.find((language) => language.id === id)?.config;
  if (!config) return undefined;
  return (text, above) => {
    if (text.length > MAX_LINE_LENGTH) return shape('span', [text]);
    const opener = (above && openers.get(above)) ?? '';
    // A letter after the line shows whether a comment or string runs on.
    const source = `${opener}${text}x`;
    const shapes = colour(source, opener.length, config);
    const line = shape('span', shapes.slice(0, -1));
    if (typeof shapes.at(-1) !== 'string' && MAY_SPAN_LINES.test(source)) openers.set(line, opener || text);
    return line;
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
  return runs.map((run) => (run.kind ? shape('span', [run.text], { class: run.kind }) : run.text));
}
