import type { PanelContext } from '../panel-context.js';
import { BATCH, MAX_ROWS, nextStep, type Step } from './next-step.js';
import { Pacer } from './pacer.js';
import { Rows, type ThreadState } from './rows.js';
import { Viewport } from './viewport.js';

/** The height that stands for a message that is not rendered, in pixels, and the most that browsers can scroll. */
const ROW_HEIGHT = 100;
const MAX_HEIGHT = 8_000_000;
/** How many earlier messages are asked of the store at a time. */
const PAGE = { least: 100, most: 1000 };

/**
 * Renders the messages near the screen, between two blank spaces that stand for the rest. A message's place is its
 * `depth`, which does not change when the store loads earlier ones.
 */
export class Thread {
  readonly pacer = new Pacer();
  readonly rows: Rows;
  readonly #panel: PanelContext;
  readonly #scroller: HTMLElement;
  readonly #list: HTMLElement;
  readonly #view: Viewport;
  readonly #observer = new ResizeObserver(() => this.#handleResize());
  #state?: ThreadState;
  #total = 0;
  #above = 0;
  #visible = false;
  #loading = false;
  #fillDue = false;

  constructor(scroller: HTMLElement, list: HTMLElement, panel: PanelContext) {
    this.#panel = panel;
    this.#scroller = scroller;
    this.#list = list;
    this.#view = new Viewport(scroller);
    this.rows = new Rows(list, panel);
    // Most scroll events during a reply only echo the thread's own following.
    scroller.addEventListener('scroll', () => scroller.scrollTop === this.#view.top || this.#fill());
    scroller.addEventListener('keydown', (event) => this.#handleKey(event));
    scroller.addEventListener('pointerdown', () => this.#hold());
  }

  get following(): boolean {
    return this.#view.following;
  }

  update(state: ThreadState): void {
    if (!this.#state)
      for (const box of [this.#scroller, this.#list.parentElement as Element]) this.#observer.observe(box);
    this.#state = state;
    const total = (this.#total = (state.messages.at(-1)?.depth ?? state.earlier - 1) + 1);
    const { from, to } = this.rows;
    // A reader who was in a part of the thread that is gone.
    if (from >= total) this.#setFollowing(true);
    if (this.following) this.#showEnd();
    else this.#show(from, Math.min(to, total));
    if (total) this.#fillSoon();
  }

  /** Stops all work until the next `update`. What is rendered stays. */
  disconnect(): void {
    this.#observer.disconnect();
    for (const row of this.rows.all) row.release();
    this.#state = undefined;
    this.#visible = false;
  }

  /** Forgets the conversation. */
  reset(): void {
    this.disconnect();
    this.rows.clear();
    this.#setFollowing(true);
  }

  focus(): void {
    this.#scroller.focus({ preventScroll: true });
  }

  /** Goes to the end and stays there. */
  follow(): void {
    this.#setFollowing(true);
    this.#showEnd();
    this.#view.steady();
    this.#fillSoon();
  }

  /** Brings a loaded message into view, or the piece of it that `locate` finds in its row. */
  reveal(depth: number, locate: (row: HTMLElement) => Element | Range = (row) => row): void {
    this.#setFollowing(false);
    if (depth < this.rows.from || depth >= this.rows.to) this.#jump(depth, depth * this.#rowHeight);
    const row = this.rows.all.find(({ message }) => message.depth >= depth);
    if (!row) return;
    const { top, height } = this.#scroller.getBoundingClientRect();
    const offset = locate(row.element).getBoundingClientRect().top - top - height / 3;
    this.#view.scrollTo(this.#scroller.scrollTop + offset);
    this.#view.anchorIn([]);
    this.#fill();
  }

  get #rowHeight(): number {
    return Math.min(ROW_HEIGHT, MAX_HEIGHT / this.#total);
  }

  #setFollowing(following: boolean): void {
    if (following !== this.following) this.#panel.requestUpdate();
    this.#view.following = following;
  }

  #show(from: number, to: number): void {
    // Chrome's scrollbar slips from under the pointer whenever the height changes, so away from the end it is held.
    const { style } = this.#list;
    if (to === this.#total) style.minHeight = '';
    else style.minHeight ||= `${this.#list.getBoundingClientRect().height}px`;
    if (this.#state) this.rows.show(this.#state, from, to);
    this.#pad(from ? this.#above : 0);
  }

  #showEnd(): void {
    const { from, to } = this.rows;
    const total = this.#total;
    const joins = from < total && total - to <= BATCH * 2 && from < to;
    this.#show(Math.max(joins ? from : total - BATCH, total - MAX_ROWS, 0), total);
    if (this.rows.from !== from) this.#pad(this.rows.from * this.#rowHeight);
  }

  #jump(depth: number, top: number): void {
    this.#above = top;
    this.#show(depth, Math.min(depth + BATCH, this.#total));
  }

  #pad(above: number): void {
    const leastBelow = ((this.#total - this.rows.to) * this.#rowHeight) / 2;
    this.#above = above;
    this.#list.style.paddingBlock = `${above}px ${leastBelow}px`;
  }

  /** Nothing here may resize the content, or the browser reports a loop of observations. */
  #handleResize(): void {
    if (this.#look() && this.#nextStep()) this.#fillSoon();
  }

  /** Catches up with the reader and with changes of size. Returns whether the thread is on the page at all. */
  #look(): boolean {
    const { following } = this;
    const wasVisible = this.#visible;
    this.#visible = !!this.#state && this.#scroller.clientHeight > 0;
    this.pacer.setPaused(!this.#visible);
    if (!this.#visible) return false;
    // Moving or hiding an element loses its scroll position.
    if (wasVisible) this.#view.read();
    else this.#view.scrollTo(this.#view.top);
    this.#view.steady();
    this.#view.anchorIn(this.rows.all);
    if (following !== this.following) this.#panel.requestUpdate();
    return true;
  }

  #fillSoon(): void {
    if (this.#fillDue) return;
    this.#fillDue = true;
    requestAnimationFrame(() => {
      this.#fillDue = false;
      this.#fill();
    });
  }

  /** Covers the screen at once, and what lies around it a batch a frame. */
  #fill(): void {
    if (!this.#look()) return;
    if (this.following && this.rows.to < this.#total) {
      this.#showEnd();
      this.#view.steady();
    }
    for (let step = this.#nextStep(), count = 0; step; step = this.#nextStep(), count++) {
      if (count > (step.urgent ? MAX_ROWS / BATCH : 0)) return this.#fillSoon();
      const missing = (this.#state?.earlier ?? 0) - step.from;
      if (missing > 0) return void this.#loadEarlier(missing);
      if (step.jumps) this.#jump(step.from, this.#view.top);
      else this.#slide(step.from, step.to);
      this.#view.steady();
      this.#view.anchorIn(this.rows.all);
    }
  }

  #nextStep(): Step | undefined {
    const { from, to, all } = this.rows;
    const { top, following } = this.#view;
    const total = this.#total;
    if (from === 0 && to === total) return undefined;
    const bottomOf = (element: HTMLElement): number => element.offsetTop + element.offsetHeight;
    const lastRow = all.at(-1)?.element;
    const start = this.#list.offsetTop + this.#above;
    const end = lastRow ? bottomOf(lastRow) : start;
    const screen = this.#scroller.clientHeight;
    return nextStep({ from, to, total, following, top, screen, start, end, bottom: bottomOf(this.#list) });
  }

  /** The blank space above gives way to new rows, since setting the scroll position would end a fling or a drag. */
  #slide(from: number, to: number): void {
    const { drift } = this.#view;
    const expected = from * this.#rowHeight;
    const dropped = this.rows.all.find(({ message }) => message.depth >= from);
    // Rows dropped above are made up for first, so that the browser never has to shorten the scroll position.
    if (from > this.rows.from && dropped) this.#above = dropped.element.offsetTop - this.#list.offsetTop;
    this.#show(from, to);
    const above = this.#above - (this.#view.drift - drift);
    const fits = !this.following && above >= expected / 2 && above <= expected * 2;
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
    if (store.$earlier.get() < before) this.#fillSoon();
  }

  /** The browser would animate towards an end that moves as rows are rendered. */
  #handleKey(event: KeyboardEvent): void {
    if (event.shiftKey || event.altKey || (event.target as Element).matches('input, textarea, select')) return;
    if (event.key === 'End') this.follow();
    else if (event.key === 'Home') this.#scroller.scrollTop = 0;
    else return;
    event.preventDefault();
  }

  #hold(): void {
    const listening = new AbortController();
    const release = (event: Event): void => {
      if (event.type === 'pointermove' && (event as PointerEvent).buttons) return;
      listening.abort();
      this.#view.held = false;
      this.#fillSoon();
    };
    this.#view.held = true;
    // A scrollbar or a context menu can swallow the release, which the next move then stands for.
    for (const type of ['pointerup', 'pointercancel', 'pointermove']) {
      addEventListener(type, release, { capture: true, signal: listening.signal });
    }
  }
}
