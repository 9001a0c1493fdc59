import { OnDemand } from '../../../loading/index.js';
import type { ThreadWindow } from '../lazy/thread-window.js';
import { markdown } from '../on-demand.js';
import type { PanelContext } from '../panel-context.js';
import { Pacer } from './pacer.js';
import { Rows, type ThreadState } from './rows.js';
import { Viewport } from './viewport.js';

/** A thread of up to this many messages, about two screens, is rendered at once. */
const SHORT_THREAD = 12;
/** How many of the latest messages a long thread shows if its window cannot be loaded. */
const WITHOUT_WINDOW = 200;

const windowing = new OnDemand(() => import('../lazy/thread-window.js'));

/**
 * Renders a conversation's messages and follows their end. Once the thread is long, or the reader leaves its end, a
 * `ThreadWindow` is loaded and takes over the rows as they are.
 */
export class Thread {
  readonly pacer = new Pacer();
  readonly scroller: HTMLElement;
  readonly rows: Rows;
  readonly view: Viewport;
  /** Absent while the panel is off the page. */
  state?: ThreadState;
  window?: ThreadWindow;
  readonly #panel: PanelContext;
  #observer?: ResizeObserver;
  #visible = false;

  constructor(scroller: HTMLElement, list: HTMLElement, panel: PanelContext) {
    this.#panel = panel;
    this.scroller = scroller;
    this.rows = new Rows(list, panel);
    this.view = new Viewport(scroller, () => {
      panel.requestUpdate();
      this.#loadWindow();
    });
    // Most scroll events during a reply only echo the thread's own following.
    scroller.addEventListener('scroll', () => scroller.scrollTop === this.view.top || this.#catchUp());
    scroller.addEventListener('pointerdown', () => this.view.hold(this.#catchUp));
  }

  update(state: ThreadState): void {
    this.state = state;
    if (state.messages.length) this.#watchSize();
    if (state.earlier || state.messages.length > SHORT_THREAD) this.#loadWindow();
    this.#draw();
  }

  /** Stops all work until the next `update`. What is rendered stays. */
  disconnect(): void {
    this.#observer?.disconnect();
    this.#observer = undefined;
    for (const row of this.rows.all) row.release();
    this.state = undefined;
    this.#visible = false;
  }

  /** Forgets the conversation. */
  reset(): void {
    this.disconnect();
    this.rows.place([]);
    this.window?.reset();
    this.view.following = true;
  }

  focus(): void {
    this.scroller.focus({ preventScroll: true });
  }

  /** Goes to the end and stays there. */
  follow(): void {
    this.#watchSize();
    this.view.following = true;
    this.window?.update();
    this.view.stick();
  }

  /** Takes note of where the reader is. Returns whether the thread is on the page at all. */
  look(): boolean {
    const wasVisible = this.#visible;
    this.#visible = !!this.state && this.scroller.clientHeight > 0;
    this.pacer.setPaused(!this.#visible);
    if (!this.#visible) return false;
    // Moving or hiding an element loses its scroll position.
    if (wasVisible) this.view.read();
    else this.view.scrollTo(this.view.top);
    return true;
  }

  readonly #catchUp = (): void => {
    if (this.window) this.window.fill();
    else if (this.look()) this.view.stick();
  };

  /** Put off until there is something to follow, so that starting up reads no layout. */
  #watchSize(): void {
    if (this.#observer) return;
    this.#observer = new ResizeObserver(() => (this.window ? this.window.handleResize() : this.#catchUp()));
    for (const box of [this.scroller, ...this.scroller.children]) this.#observer.observe(box);
  }

  #loadWindow(): void {
    if (!windowing.module) void windowing.load().then(this.#draw);
  }

  readonly #draw = (): void => {
    const { state, rows } = this;
    if (!state) return;
    const { messages } = state;
    // A thread opens once it can be laid out. The person's own first words do not wait.
    if (markdown.pending && !rows.all.length && messages.some(({ role, text }) => role === 'agent' && text)) {
      return void markdown.need(this.#draw);
    }
    const window = windowing.module?.windowOf(this.#panel);
    const hasManyToAdd = messages.length - rows.all.length > SHORT_THREAD;
    if (window) window.update();
    else if (windowing.failed || !hasManyToAdd) rows.place(rows.rowsFor(state, messages.slice(-WITHOUT_WINDOW)));
  };
}
