import { PIECE_LENGTH } from './limits.js';

const MAX_LENGTH = (PIECE_LENGTH * 4) / 3;

/**
 * Cuts a long paragraph into pieces that are parsed and laid out apart.
 * A cut depends only on the text before it, so it stays where it is while the paragraph grows.
 */
export function toPieces(text: string): string[] {
  const pieces = [];
  for (let rest = text; rest;) {
    const length = rest.length > PIECE_LENGTH ? firstCut(rest.slice(0, MAX_LENGTH)) : rest.length;
    pieces.push(rest.slice(0, length));
    rest = rest.slice(length);
  }
  return pieces;
}

/** Prefers the end of a line or sentence outside any markers, then any space. */
function firstCut(text: string): number {
  const open = new Set<string>();
  for (const { 0: found, 1: marker, index } of text.matchAll(/(\*+|`+|~~|[[\]()])(?<! \*(?= ))|[.!?] |[\n 。]/g)) {
    if (marker) {
      const pair = marker.replace(']', '[').replace(')', '(');
      if (!open.delete(pair) && !/[\])]/.test(marker)) open.add(pair);
    } else if (index > MAX_LENGTH - 200 || (index > PIECE_LENGTH && found !== ' ' && !open.size)) {
      return index + found.length;
    }
  }
  return text.length === MAX_LENGTH ? text.replace(/[\ud800-\udbff]$/, '').length : text.length;
}
