import type { MessageRow } from '../message/message-row.js';
import { markdown } from '../on-demand.js';
import type { PanelContext } from '../panel-context.js';
import { Rows, type ThreadState } from './rows.js';
import { ThreadWindow } from './thread-window.js';
import { Viewport } from './viewport.js';

/** Shows a conversation's messages in a scroller, and keeps up with the reader and with changes of size. */
export class Thread {
  readonly window: ThreadWindow;
  readonly #panel: PanelContext;
  readonly #scroller: HTMLElement;
  readonly #rows: Rows;
  readonly #view: Viewport;
  /** Absent while the panel is off the page. */
  #state?: ThreadState;
  #observer?: ResizeObserver;
  #visible = false;

  constructor(scroller: HTMLElement, list: HTMLElement, panel: PanelContext) {
    this.#panel = panel;
    this.#scroller = scroller;
    const rows = (this.#rows = new Rows(list, panel));
    const view = (this.#view = new Viewport(scroller, panel.requestUpdate));
    this.window = new ThreadWindow({ panel, scroller, rows, view, look: () => this.#look() });
    // Most scroll events during a reply only echo the thread's own following.
    scroller.addEventListener('scroll', () => scroller.scrollTop === view.top || this.window.fill());
    scroller.addEventListener('pointerdown', () => view.hold(() => this.window.fill()));
    scroller.addEventListener('keydown', (event) => this.#handleKey(event));
  }

  get isFollowing(): boolean {
    return this.#view.following;
  }

  rowOf(messageId: string): MessageRow | undefined {
    return this.#rows.all.find(({ message }) => message.id === messageId);
  }

  update(state: ThreadState): void {
    this.#state = state;
    if (state.messages.length) this.#watchSize();
    this.#draw();
  }

  /** Draws each row again, for what its state does not hold. */
  redraw(): void {
    for (const row of this.#rows.all) row.redraw();
  }

  /** Stops all work until the next `update`. What is rendered stays. */
  disconnect(): void {
    this.#observer?.disconnect();
    this.#observer = undefined;
    for (const row of this.#rows.all) row.release();
    this.window.update((this.#state = undefined));
    this.#visible = false;
  }

  /** Forgets the conversation. */
  reset(): void {
    this.disconnect();
    this.#rows.place([]);
    this.window.reset();
    this.#view.following = true;
    this.#view.mayStick = this.#panel.view !== 'transcript';
    if (!this.#view.mayStick) this.#view.top = 0;
  }

  focus(): void {
    this.#scroller.focus({ preventScroll: true });
  }

  /** Goes to the end and stays there. */
  follow(): void {
    this.#watchSize();
    this.#view.following = true;
    this.#draw();
    this.#view.stick();
  }

  /** Laying the panel out between two frames may move the thread, which must not be taken for the reader's doing. */
  allowForLayout(): void {
    this.#look();
    this.window.fillSoon();
  }

  /** Takes note of where the reader is. Returns whether the thread is on the page at all. */
  #look(): boolean {
    const wasVisible = this.#visible;
    this.#visible = !!this.#state && this.#scroller.clientHeight > 0;
    this.#panel.pacer.setPaused(!this.#visible);
    if (!this.#visible) return false;
    // Moving or hiding an element loses its scroll position.
    if (wasVisible) this.#view.read();
    else this.#view.scrollTo(this.#view.top);
    return true;
  }

  /** Put off until there is something to follow, so that starting up reads no layout. */
  #watchSize(): void {
    if (this.#observer) return;
    this.#observer = new ResizeObserver(() => this.window.handleResize());
    for (const box of [this.#scroller, ...this.#scroller.children]) this.#observer.observe(box);
  }

  readonly #draw = (): void => {
    const state = this.#state;
    // A thread opens once it can be laid out. The person's own first words do not wait.
    const waits =
      markdown.pending && !this.#rows.all.length && state?.messages.some(({ role, text }) => role === 'agent' && text);
    if (waits) markdown.need(this.#draw);
    else this.window.update(state);
  };

  /** The browser would animate towards an end that moves as rows are rendered. */
  #handleKey(event: KeyboardEvent): void {
    const target = event.composedPath()[0] as Element;
    if (!this.#view.mayStick || event.shiftKey || event.altKey || target.matches(':read-write, input, select')) return;
    if (event.key === 'End') this.follow();
    else if (event.key === 'Home') this.#scroller.scrollTop = 0;
    else return;
    event.preventDefault();
  }
}
