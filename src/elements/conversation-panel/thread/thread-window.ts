import type { Panel } from '../../../setup/index.js';
import { branchLength } from '../kit/branch-length.js';
import { Anchor } from './anchor.js';
import { indexAt } from './index-at.js';
import { BATCH, MAX_ROWS, maxRows, nextStep, SHORT_THREAD, type Step } from './next-step.js';
import type { Rows, ThreadState } from './rows.js';
import type { Viewport } from './viewport.js';

/** The height that stands for a message that is not rendered, in pixels, and the most that browsers can scroll. */
const ROW_HEIGHT = 100;
const MAX_HEIGHT = 8_000_000;
/** How many earlier messages are asked of the store at a time. */
const PAGE = { least: 100, most: 1000 };

interface WindowOptions {
  panel: Panel;
  scroller: HTMLElement;
  rows: Rows;
  view: Viewport;
  /** Takes note of where the reader is, and returns whether the thread is on the page. */
  look(): boolean;
}

/**
 * Renders the messages near the screen, between two blank spaces that stand for the rest. A message's place is its
 * `depth`, which does not change when the store loads earlier ones.
 */
export class ThreadWindow {
  readonly #panel: Panel;
  readonly #lookAtReader: () => boolean;
  readonly #scroller: HTMLElement;
  readonly #rows: Rows;
  readonly #list: HTMLElement;
  readonly #view: Viewport;
  readonly #anchor: Anchor;
  #state?: ThreadState;
  /** The rendered range of depths. */
  #range = { from: 0, to: 0 };
  #total = 0;
  #above = 0;
  #loading = false;
  #fillDue = false;

  constructor({ panel, scroller, rows, view, look }: WindowOptions) {
    this.#panel = panel;
    this.#lookAtReader = look;
    this.#scroller = scroller;
    this.#rows = rows;
    this.#list = rows.list;
    this.#view = view;
    this.#anchor = new Anchor(view);
  }

  /** Without a state, it rests. */
  update(state: ThreadState | undefined): void {
    this.#state = state;
    if (!state) return;
    const total = (this.#total = branchLength(state.messages, state.earlier));
    if (state.showsAll) return this.#showAll(state);
    const { from, to } = this.#range;
    // A reader who was in a part of the thread that is gone.
    if (from >= total) this.#view.following = true;
    if (this.#view.following) this.#showEnd();
    else this.#show(from, Math.min(to, total));
    if (!this.#isWhole) this.fillSoon();
  }

  reset(): void {
    this.#range = { from: 0, to: 0 };
    this.#total = 0;
    this.#show(0, 0);
  }

  /** Brings a loaded message into view, or the piece of it that `locate` finds in its row. */
  reveal(depth: number, locate: (row: HTMLElement) => Element | Range = (row) => row): void {
    this.#view.following = false;
    if (depth < this.#range.from || depth >= this.#range.to) this.#jump(depth, depth * this.#rowHeight);
    const row = this.#rows.all.find(({ message }) => message.depth >= depth);
    if (!row) return;
    row.element.dispatchEvent(new Event('beforematch', { bubbles: true }));
    const { top, height } = this.#scroller.getBoundingClientRect();
    const offset = locate(row.element).getBoundingClientRect().top - top - height / 3;
    this.#view.scrollTo(this.#scroller.scrollTop + offset);
    this.#anchor.dropIn([]);
    this.fill();
  }

  get #isWhole(): boolean {
    return this.#range.from === 0 && this.#range.to === this.#total;
  }

  get #rowHeight(): number {
    return Math.min(ROW_HEIGHT, MAX_HEIGHT / this.#total);
  }

  #show(from: number, to: number): void {
    // Chrome's scrollbar slips from under the pointer whenever the height changes, so away from the end it is held.
    const { style } = this.#list;
    if (to === this.#total) style.minHeight = '';
    else style.minHeight ||= `${this.#list.getBoundingClientRect().height}px`;
    this.#render(from, to);
    this.#pad(from ? this.#above : 0);
  }

  /** Its work depends on the range alone, not on the length of the thread. */
  #render(from: number, to: number): void {
    const state = this.#state;
    if (!state) return;
    const { messages, earlier } = state;
    // The store may let go of old messages that the reader is still looking at.
    const kept = this.#rows.all.filter(({ message: { depth } }) => depth >= from && depth < Math.min(to, earlier));
    const start = indexAt(messages, from);
    const previous = messages[start - 1] ?? kept.at(-1)?.message;
    this.#rows.place([...kept, ...this.#rows.rowsFor(state, messages.slice(start, indexAt(messages, to)), previous)]);
    this.#range = { from, to };
  }

  #showAll({ earlier }: ThreadState): void {
    this.#show(0, this.#total);
    if (earlier > 0 && this.#rows.all[0]?.message.depth !== 0) void this.#loadEarlier(earlier);
  }

  #showEnd(): void {
    const { from, to } = this.#range;
    const total = this.#total;
    const joins = from < total && total - to <= BATCH * 2 && from < to;
    const first = total <= SHORT_THREAD ? 0 : total - BATCH;
    this.#show(Math.max(joins ? from : first, total - maxRows(this.#rows.closed), 0), total);
    if (this.#range.from !== from) this.#pad(this.#range.from * this.#rowHeight);
  }

  #jump(depth: number, top: number): void {
    this.#above = top;
    this.#show(depth, Math.min(depth + BATCH, this.#total));
  }

  #pad(above: number): void {
    const leastBelow = ((this.#total - this.#range.to) * this.#rowHeight) / 2;
    this.#above = above;
    this.#list.style.paddingBlock = `${above}px ${leastBelow}px`;
  }

  /** Nothing here may resize the content, or the browser reports a loop of observations. */
  handleResize(): void {
    if (this.#look() && this.#nextStep()) this.fillSoon();
  }

  /** Catches up with the reader and with changes of size. Returns whether the thread is on the page at all. */
  #look(): boolean {
    if (!this.#lookAtReader()) return false;
    this.#settle();
    return true;
  }

  #settle(): void {
    this.#anchor.steady();
    this.#anchor.dropIn(this.#rows.all);
  }

  fillSoon(): void {
    if (this.#fillDue) return;
    this.#fillDue = true;
    requestAnimationFrame(() => {
      this.#fillDue = false;
      this.fill();
    });
  }

  /** Covers the screen at once, and what lies around it a batch a frame. */
  fill(): void {
    if (!this.#look()) return;
    if (this.#view.following && this.#range.to < this.#total) {
      this.#showEnd();
      this.#anchor.steady();
    }
    for (let step = this.#nextStep(), count = 0; step; step = this.#nextStep(), count++) {
      if (count > (step.urgent ? MAX_ROWS / BATCH : 0)) return this.fillSoon();
      const missing = (this.#state?.earlier ?? 0) - step.from;
      if (missing > 0) return void this.#loadEarlier(missing);
      if (step.jumps) this.#jump(step.from, this.#view.top);
      else this.#slide(step.from, step.to);
      this.#settle();
    }
  }

  #nextStep(): Step | undefined {
    const { from, to } = this.#range;
    const { top, following } = this.#view;
    const total = this.#total;
    if (this.#isWhole) return undefined;
    const bottomOf = (element: HTMLElement): number => element.offsetTop + element.offsetHeight;
    const lastRow = this.#rows.all.at(-1)?.element;
    const start = this.#list.offsetTop + this.#above;
    const end = lastRow ? bottomOf(lastRow) : start;
    const screen = this.#scroller.clientHeight;
    return nextStep({
      from,
      to,
      total,
      following,
      closed: this.#rows.closed,
      top,
      screen,
      start,
      end,
      bottom: bottomOf(this.#list),
    });
  }

  /** The blank space above gives way to new rows, since setting the scroll position would end a fling or a drag. */
  #slide(from: number, to: number): void {
    const { drift } = this.#anchor;
    const expected = from * this.#rowHeight;
    const dropped = this.#rows.all.find(({ message }) => message.depth >= from);
    // Rows dropped above are made up for first, so that the browser never has to shorten the scroll position.
    if (from > this.#range.from && dropped) this.#above = dropped.element.offsetTop - this.#list.offsetTop;
    this.#show(from, to);
    const above = this.#above - (this.#anchor.drift - drift);
    const fits = !this.#view.following && above >= expected / 2 && above <= expected * 2;
    this.#pad(fits ? above : expected);
  }

  async #loadEarlier(count: number): Promise<void> {
    if (this.#loading) return;
    this.#loading = true;
    const { store, attempt } = this.#panel;
    const before = store.$earlier.get();
    await attempt(() => store.loadEarlier(Math.min(Math.max(count, PAGE.least), PAGE.most)));
    this.#loading = false;
    // After a failure the next try waits for the reader to scroll.
    if (store.$earlier.get() >= before) return;
    if (this.#state?.showsAll) this.update(this.#state);
    this.fillSoon();
  }
}
