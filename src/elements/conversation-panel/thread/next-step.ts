/** A thread of up to this many messages, about two screens, is rendered at once. */
export const SHORT_THREAD = 12;
/** A thread up to this long is rendered whole, so that the browser's find sees all of it. */
const WHOLE_THREAD = 100;
export const MAX_ROWS = 120;
/** Rows that are folded away fill no screen, so up to this many of them are rendered besides. */
const MAX_CLOSED_ROWS = 500;
/** How many rows are added at a time. */
export const BATCH = 6;
/** How far past the screen rows are rendered, in screens. */
const MARGIN = { following: 0.25, reading: 1.5 };
/** A reader this many screens from the nearest row gets new rows where they are, not all those in between. */
const JUMP_DISTANCE = 2;

export interface Layout {
  /** The rendered range of depths, and the length of the thread. */
  from: number;
  to: number;
  total: number;
  following: boolean;
  /** How many of the rendered rows are folded away. */
  closed?: number;
  /** In pixels: the screen's top and height, where the rows start and end, and where the space below them ends. */
  top: number;
  screen: number;
  start: number;
  end: number;
  bottom: number;
}

export interface Step {
  /** The range of depths to render. */
  from: number;
  to: number;
  /** Whether it starts afresh at the top of the screen. */
  jumps?: boolean;
  /** Whether part of the screen is blank without it. */
  urgent: boolean;
}

export function maxRows(closed = 0): number {
  return MAX_ROWS + Math.min(closed, MAX_CLOSED_ROWS);
}

/** The next change to the rendered range, or nothing if it covers the screen and its margins. */
export function nextStep({
  from,
  to,
  total,
  following,
  closed,
  top,
  screen,
  start,
  end,
  bottom,
}: Layout): Step | undefined {
  // How far the rows reach past the top and the bottom of the screen.
  const over = from > 0 ? top - start : Infinity;
  const under = to < total ? end - top - screen : Infinity;
  const reach = Math.min(over, under);

  const wantsFirst = over < 0 && top <= 0;
  if (!following && (wantsFirst || reach < -JUMP_DISTANCE * screen)) {
    const place = over < 0 ? (from * top) / start : to + ((total - to) * (top - end)) / (bottom - end);
    const depth = Math.max(0, Math.min(Math.floor(place), total - 1));
    return { from: depth, to: Math.min(depth + BATCH, total), jumps: true, urgent: true };
  }

  const margin = total <= WHOLE_THREAD ? Infinity : screen * (following ? MARGIN.following : MARGIN.reading);
  // Very short rows must not push each other out at the two ends for ever.
  const crowded = to - from >= maxRows(closed) && (following || Math.max(over, under) < margin * 2);
  if (reach >= margin || crowded) return undefined;

  const urgent = reach < 0;
  if (over < under) {
    const first = Math.max(0, from - BATCH);
    return { from: first, to: Math.min(to, first + maxRows(closed)), urgent };
  }
  const last = Math.min(to + BATCH, total);
  return { from: Math.max(from, last - maxRows(closed)), to: last, urgent };
}
