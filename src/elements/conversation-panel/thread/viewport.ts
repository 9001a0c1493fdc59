/** A reader who scrolls down to within this many pixels of the end is following again. */
const NEAR_END = 24;

/**
 * Holds a scroller's view steady while its content changes: at the end while the reader follows, and otherwise on the
 * row that they are reading. It does so itself because not every browser has scroll anchoring.
 */
export class Viewport {
  following = true;
  /** The last known scroll position. */
  top = 0;
  /** While a pointer is down nothing moves, so that what it pressed is still there when it lets go. */
  held = false;
  readonly #scroller: HTMLElement;
  #anchor?: { element: HTMLElement; offset: number };

  constructor(scroller: HTMLElement) {
    this.#scroller = scroller;
  }

  /** Takes note of where the reader has scrolled to. */
  read(): void {
    const { scrollTop, scrollHeight, clientHeight } = this.#scroller;
    const distance = scrollHeight - clientHeight - scrollTop;
    // Content that shrinks also lowers the position, but leaves it at the end.
    if (scrollTop < this.top && distance > 1) this.following = false;
    if (scrollTop > this.top && distance < NEAR_END) this.following = true;
    if (scrollHeight === clientHeight) this.following = true;
    this.top = scrollTop;
  }

  scrollTo(top: number): void {
    this.#scroller.scrollTop = top;
    this.top = this.#scroller.scrollTop;
  }

  /** Remembers where the first row in view is. */
  anchorIn(rows: readonly { element: HTMLElement }[]): void {
    const reading = this.following && !this.held ? [] : rows;
    const element = reading.find((row) => row.element.offsetTop + row.element.offsetHeight > this.top)?.element;
    this.#anchor = element && { element, offset: element.offsetTop };
  }

  /** How far the remembered row has moved down. */
  get drift(): number {
    const anchor = this.#anchor;
    return anchor?.element.isConnected ? anchor.element.offsetTop - anchor.offset : 0;
  }

  /** Undoes what a change of content did to the view. */
  steady(): void {
    const { drift } = this;
    if (this.following && !this.held) this.scrollTo(this.#scroller.scrollHeight);
    else if (drift) this.scrollTo(this.top + drift);
    if (this.#anchor) this.#anchor.offset += drift;
  }
}
