import type { Json } from '../../core/index.js';

const MAX_NESTING = 50;
const MAX_CANDIDATES = 20;
const FENCE = /^ {0,3}(?:```|~~~).*\n([^]*?)(?:```|~~~|$(?![^]))/gm;

/** Where the object or list that opens at `start` ends. Nothing, if it does not, or is nested too deeply. */
function endOf(text: string, start: number): number | undefined {
  let [depth, isInString] = [0, false];
  for (let at = start; at < text.length && depth <= MAX_NESTING; at++) {
    const character = text[at];
    if (character === '"') isInString = !isInString;
    else if (isInString) at += Number(character === '\\');
    else if (character === '{' || character === '[') depth += 1;
    else if ((character === '}' || character === ']') && --depth === 0) return at + 1;
  }
}

/** The outermost objects and lists. What is inside one that was cut off is no value of its own. */
function spansIn(text: string): string[] {
  const opener = /\{\s*["}]|\[\s*(?:["[\]{]|(?:-?[\d.]+|true|false|null)\s*[,\]])/g;
  const spans: string[] = [];
  for (let found = opener.exec(text); found; found = opener.exec(text)) {
    const end = endOf(text, found.index);
    if (!end) break;
    spans.push(text.slice(found.index, end));
    opener.lastIndex = end;
  }
  return spans;
}

function parsed(source: string): Json[] {
  const json = source.trim();
  if (/^[[{]/.test(json) && !endOf(json, 0)) return [];
  try {
    return [JSON.parse(json) as Json];
  } catch (error) {
    if (error instanceof SyntaxError) return [];
    throw error;
  }
}

/** The JSON values that a model may have meant, the likeliest first: all of its text, then the last in a fence or in prose. */
export function valuesIn(text: string): Json[] {
  const whole = parsed(text);
  if (whole.length > 0) return whole;
  const fenced = Array.from(text.matchAll(FENCE), ([, code = '']) => code);
  return [fenced, spansIn(text)].flatMap((sources) => sources.slice(-MAX_CANDIDATES).reverse().flatMap(parsed));
}
