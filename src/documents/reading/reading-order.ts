/** A PDF has its text as it is drawn, and many programs draw Arabic and Hebrew from the left. */

type Direction = 'ltr' | 'rtl';

/** Some letters of a page, which among themselves are in reading order. */
export interface Piece {
  str: string;
  dir: string;
  transform: number[];
  hasEOL: boolean;
}

/** Spaces and punctuation have none. */
function directionOf({ str, dir }: Piece): Direction | undefined {
  if (dir === 'rtl') return dir;
  return /[\p{L}\p{N}]/u.test(str) ? 'ltr' : undefined;
}

function turned(pieces: Piece[], direction: Direction): Piece[] {
  const [first = 0, last = 0] = [pieces[0], pieces.at(-1)].map((piece) => piece?.transform[4]);
  return (direction === 'rtl' ? first < last : first > last) ? pieces.toReversed() : pieces;
}

/** The way of the words at both its ends, or else of most of its letters. */
function runsFromTheRight(line: readonly Piece[]): boolean {
  const words = line.filter(({ str }) => /\p{L}/u.test(str));
  const [first, last] = [words[0]?.dir, words.at(-1)?.dir];
  if (first === last) return first === 'rtl';
  return words.reduce((lead, { str, dir }) => lead + (dir === 'rtl' ? str.length : -str.length), 0) > 0;
}

/** Within a line, each stretch of the other kind of script runs its own way. */
function inReadingOrder(line: Piece[]): Piece[] {
  if (!line.some(({ dir }) => dir === 'rtl')) return line;
  const [main, other]: [Direction, Direction] = runsFromTheRight(line) ? ['rtl', 'ltr'] : ['ltr', 'rtl'];

  const stretches: Piece[][] = [[]];
  for (const piece of turned(line, main)) {
    if (directionOf(piece) === main) stretches.push([piece]);
    else stretches.at(-1)?.push(piece);
  }
  const isOther = (piece: Piece): boolean => directionOf(piece) === other;
  return stretches.flatMap((stretch) => {
    const [from, to] = [stretch.findIndex(isOther), stretch.findLastIndex(isOther) + 1];
    return from < 0
      ? stretch
      : [stretch.slice(0, from), turned(stretch.slice(from, to), other), stretch.slice(to)].flat();
  });
}

export function textInReadingOrder(pieces: readonly Piece[]): string {
  const lines: Piece[][] = [[]];
  for (const piece of pieces) {
    if (piece.str) lines.at(-1)?.push(piece);
    if (piece.hasEOL) lines.push([]);
  }
  return lines
    .map((line) =>
      inReadingOrder(line)
        .map(({ str }) => str)
        .join(''),
    )
    .join('\n');
}
