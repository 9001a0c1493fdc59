import type { Viewport } from './viewport.js';

/** Holds a view on the row that is being read while the content changes. Not every browser does that by itself. */
export class Anchor {
  readonly #view: Viewport;
  #row?: { element: HTMLElement; offset: number };

  constructor(view: Viewport) {
    this.#view = view;
  }

  /** Remembers where the first row in view is. */
  dropIn(rows: readonly { element: HTMLElement }[]): void {
    const { sticksToEnd, top } = this.#view;
    const reading = sticksToEnd ? [] : rows;
    const element = reading.find((row) => row.element.offsetTop + row.element.offsetHeight > top)?.element;
    this.#row = element && { element, offset: element.offsetTop };
  }

  /** How far the remembered row has moved down. */
  get drift(): number {
    const row = this.#row;
    return row?.element.isConnected ? row.element.offsetTop - row.offset : 0;
  }

  /** Undoes what a change of content did to the view. */
  steady(): void {
    const { drift } = this;
    const view = this.#view;
    if (view.sticksToEnd) view.stick();
    else if (drift) view.scrollTo(view.top + drift);
    if (this.#row) this.#row.offset += drift;
  }
}
