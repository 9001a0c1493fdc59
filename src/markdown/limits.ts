/** Quotes, lists and emphasis nested deeper than this are plain text. */
export const MAX_DEPTH = 16;

/** A paragraph is read in pieces of about this many characters. */
export const PIECE_LENGTH = 3000;

/** A piece goes on while markup is open, up to this length. */
export const MAX_PIECE = 32_000;

/** Longer TeX is text. */
export const MAX_FORMULA = 8000;

/** A piece with more runs of markers than this is plain text: marked's time grows with their square. */
export const MAX_MARKERS = 300;

/** A quote may drop its `>` and take it up again this often: marked's time grows with the square. */
export const MAX_QUOTE_GAPS = 50;

/** Lines of code past this count get no colours. */
export const MAX_COLOURED = 1000;
