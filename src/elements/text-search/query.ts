import { escapePattern, fold } from '../../core/index.js';

const EMPHASIS_MARKERS = ['*', '_', '~', '`'];

/** What a person typed into a search field. Letter case, accents, the kind of space and emphasis do not count. */
export class Query {
  readonly isEmpty: boolean;
  readonly #pattern: RegExp;

  constructor(typed: string) {
    const folded = fold(typed).trim();
    // A marker that was typed is never also skipped, so that matching does not backtrack.
    const skipped = EMPHASIS_MARKERS.filter((marker) => !folded.includes(marker)).join('');
    const words = folded.split(/\s+/).map((word) => [...word].map(escapePattern).join(`[${skipped}]*`));
    this.isEmpty = !folded;
    this.#pattern = new RegExp(folded ? words.join(`[\\s${skipped}]+`) : '[]', 'gu');
  }

  countIn(text: string): number {
    return fold(text).match(this.#pattern)?.length ?? 0;
  }

  /** Where each match starts and ends in `text`. */
  placesIn(text: string): [start: number, end: number][] {
    let folded = '';
    const starts: number[] = [];
    const ends: number[] = [];
    for (const { 0: letter, index } of text.matchAll(/[^]\p{M}*/gu)) {
      folded += fold(letter);
      while (starts.length < folded.length) {
        starts.push(index);
        ends.push(index + letter.length);
      }
    }
    return [...folded.matchAll(this.#pattern)].map(({ 0: match, index }) => [
      starts[index] as number,
      ends[index + match.length - 1] as number,
    ]);
  }
}
