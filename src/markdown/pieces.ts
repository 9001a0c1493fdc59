import { findFormulas, replaceFormulas } from './formulas.js';
import { MAX_MARKERS, MAX_PIECE, PIECE_LENGTH } from './limits.js';
import { unshield } from './shield.js';

/** No piece is shorter, however many markers it has. */
const MIN_PIECE = 500;

/** Where no sentence ends by this length, a space will do. It is also the longest run without one. */
const LONG_PIECE = (PIECE_LENGTH * 4) / 3;

/** Blanks out a formula, which holds neither markup nor a place to cut. */
const IN_FORMULA = '\ufdd3';

const MARKER_OR_GAP = /(\*+|_+|`+|~~|[[\]()<@])|\\.|\ufdd3+|([.!?] |[\n。])|[ ，、]/g;

/**
 * Cuts a long paragraph into pieces that are parsed apart, at places where no markup is open.
 * A cut depends only on the text near it, so it stays where it is while the paragraph grows.
 */
export function toPieces(text: string): string[] {
  if (text.length <= MIN_PIECE) return text ? [text] : [];
  const source = unshield(text);
  const blanked = replaceFormulas(source, findFormulas(source), ({ raw }) => IN_FORMULA.repeat(raw.length));
  const pieces = [];
  for (let start = 0; start < text.length;) {
    const end = start + firstCut(blanked.slice(start, start + MAX_PIECE));
    pieces.push(text.slice(start, end));
    start = end;
  }
  return pieces;
}

function firstCut(text: string): number {
  const markup = new OpenMarkup();
  let markers = 0;
  let lastGap = 0;
  // A stray marker stays open for ever. Then the cut goes where the least is open.
  let best: { end: number; open: number } | undefined;
  for (const { 0: found, 1: marker, 2: sentenceEnd, index } of text.matchAll(MARKER_OR_GAP)) {
    if (index > lastGap + LONG_PIECE) break;
    const end = index + found.length;
    if (marker) {
      markup.read(marker, text[index - 1] ?? ' ', text[end] ?? ' ');
      if (!'()'.includes(marker) && ++markers > MAX_MARKERS && best) return best.end;
    } else if (found.startsWith(IN_FORMULA)) lastGap = end;
    else if (!found.startsWith('\\')) {
      lastGap = end;
      const isDue = end > (sentenceEnd ? PIECE_LENGTH : LONG_PIECE) || (end > MIN_PIECE && markers > MAX_MARKERS / 2);
      if (isDue && !markup.count) return end;
      if (isDue && markup.count < (best?.open ?? Infinity)) best = { end, open: markup.count };
    }
  }
  const end = Math.min(lastGap + LONG_PIECE, MAX_PIECE);
  if (text.length < end) return text.length;
  return best?.end ?? (/[\ud800-\udbff]/.test(text.charAt(end - 1)) ? end - 1 : end);
}

/** Counts the markers that wait for their partners. In doubt, it takes one for open. */
class OpenMarkup {
  readonly #open = new Map<string, number>();
  #codeMarker = '';

  get count(): number {
    return [...this.#open.values()].reduce((sum, count) => sum + count, this.#codeMarker.length);
  }

  read(marker: string, before: string, after: string): void {
    const kind = marker.charAt(0);
    if (this.#codeMarker) {
      if (marker === this.#codeMarker) this.#codeMarker = '';
    } else if (kind === '`') this.#codeMarker = marker;
    else if ('[('.includes(kind)) this.#add('[', 1);
    else if ('])'.includes(kind)) this.#add('[', -1);
    else if ('*_~'.includes(kind)) {
      const mayOpen = /\S/.test(after) && (kind !== '_' || !/[\p{L}\d}]/u.test(before));
      const mayClose = /\S/.test(before) && (kind !== '_' || !/[\p{L}\d{]/u.test(after));
      if (mayClose && this.#open.get(kind)) this.#add(kind, -marker.length);
      else if (mayOpen) this.#add(kind, marker.length);
    }
  }

  #add(kind: string, count: number): void {
    this.#open.set(kind, Math.max(0, (this.#open.get(kind) ?? 0) + count));
  }
}
