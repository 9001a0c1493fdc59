/** Over HTTP/1.1 a browser has six connections to a host, for all its tabs and requests. The streams take turns with them. */

const MOST_STREAMS = 4;
/** With more than this many, only those that are on screen stay open. */
const STREAMS_TO_SPARE = 2;
const REVIEW_MS = 400;
/** Of the streams that are wanted but have no connection, one is opened for a moment at each so many reviews. */
const REVIEWS_A_GLANCE = 2;

export interface Demand {
  /** Whether the store waits for nothing from the server. */
  isIdle: boolean;
  /** Whether anything in the page shows the store. */
  isShown: boolean;
}

export interface SharedStream {
  demand(): Demand;
  wake(): void;
  rest(): void;
}

/** Those that have waited longest for a glance come first. */
const streams = new Map<SharedStream, { glancedAt: number }>();
let timer: ReturnType<typeof setInterval> | undefined;
let reviews = 0;

function review(): void {
  const all = [...streams].map(([stream, place]) => ({ stream, place, ...stream.demand() }));
  const wanted = all
    .filter(({ isIdle, isShown }) => !isIdle || (!document.hidden && (isShown || all.length <= STREAMS_TO_SPARE)))
    .sort((first, second) => Number(first.isIdle) - Number(second.isIdle));
  const open = wanted.slice(0, MOST_STREAMS);
  const [due] = wanted.slice(MOST_STREAMS).sort((first, second) => first.place.glancedAt - second.place.glancedAt);
  if (due && ++reviews % REVIEWS_A_GLANCE === 0) {
    due.place.glancedAt = reviews;
    open.push(due);
  }
  for (const entry of all) if (!open.includes(entry)) entry.stream.rest();
  for (const { stream } of open) stream.wake();
}

/** Wakes and rests a page's stream until `lifetime` ends. */
export function shareConnections(stream: SharedStream, lifetime: AbortSignal): void {
  streams.set(stream, { glancedAt: 0 });
  timer ??= setInterval(review, REVIEW_MS);
  lifetime.addEventListener('abort', () => {
    streams.delete(stream);
    if (streams.size > 0) return;
    clearInterval(timer);
    timer = undefined;
  });
}
