/** Where the chat takes the whole screen: a phone, either way up. */
const SMALL_SCREEN = '(width < 30em), (height < 30em)';

/** The launcher's `<dialog>`: beside the page on a large screen, and in place of it on a small one. */
export class ChatWindow {
  readonly #dialog: HTMLDialogElement;
  readonly #screen = matchMedia(SMALL_SCREEN);
  #watching?: AbortController;

  constructor(dialog: HTMLDialogElement) {
    this.#dialog = dialog;
  }

  show(): void {
    if (!this.#watching) {
      const { signal } = (this.#watching = new AbortController());
      this.#screen.addEventListener('change', () => this.show(), { signal });
      for (const type of ['resize', 'scroll']) visualViewport?.addEventListener(type, () => this.#fit(), { signal });
    }
    const dialog = this.#dialog;
    const isSmall = this.#screen.matches;
    if (dialog.open && dialog.matches(':modal') === isSmall) return;
    dialog.close();
    // Unlike `show()`, the attribute leaves the focus where it is.
    if (isSmall) dialog.showModal();
    else dialog.open = true;
    this.#fit();
  }

  hide(): void {
    this.#watching?.abort();
    this.#watching = undefined;
    this.#dialog.close();
  }

  /** An on-screen keyboard covers the page without resizing it, and would cover the composer. */
  #fit(): void {
    const { height, offsetTop, scale } = visualViewport as VisualViewport;
    // A reader who zooms in expects the chat to hold still.
    if (scale > 1) return;
    this.#dialog.style.setProperty('--_visible-top', `${offsetTop}px`);
    this.#dialog.style.setProperty('--_visible-height', `${height}px`);
  }
}
