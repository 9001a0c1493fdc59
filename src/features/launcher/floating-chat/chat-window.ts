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
    if (this.#watching && this.#dialog.open) return;
    if (!this.#watching) this.#watch();
    // Unlike `show()`, the attribute leaves the focus where it is.
    this.#dialog.open = true;
    this.#arrange();
  }

  hide(): void {
    this.#watching?.abort();
    this.#watching = undefined;
    this.#dialog.close();
  }

  #watch(): void {
    const { signal } = (this.#watching = new AbortController());
    this.#screen.addEventListener('change', this.#arrange, { signal });
    for (const type of ['resize', 'scroll']) visualViewport?.addEventListener(type, () => this.#fit(), { signal });
    const sight = new IntersectionObserver(this.#arrange);
    sight.observe(this.#dialog);
    signal.addEventListener('abort', () => sight.disconnect());
  }

  readonly #arrange = (): void => {
    const dialog = this.#dialog;
    // A modal dialog that the page has hidden would lock the page, with nothing to close.
    const covers = this.#screen.matches && dialog.checkVisibility();
    if (!dialog.open || dialog.matches(':modal') === covers) return;
    // A keyboard may be what shrank the screen, and it would go away with the focus.
    const focused = dialog.matches(':focus-within') ? focusedIn(document) : undefined;
    // The window would cover a dialog that is open inside it.
    if (covers && focused?.closest(':modal')) return;
    dialog.close();
    if (covers) dialog.showModal();
    else dialog.open = true;
    focused?.focus({ preventScroll: true });
    this.#fit();
  };

  /** An on-screen keyboard covers the page without resizing it, and would cover the composer. */
  #fit(): void {
    const { height, offsetTop, scale } = visualViewport as VisualViewport;
    // A reader who zooms in expects the chat to hold still.
    if (scale > 1) return;
    this.#dialog.style.setProperty('--_visible-top', `${offsetTop}px`);
    this.#dialog.style.setProperty('--_visible-height', `${height}px`);
  }
}

function focusedIn({ activeElement }: DocumentOrShadowRoot): HTMLElement | null {
  return (activeElement?.shadowRoot && focusedIn(activeElement.shadowRoot)) ?? (activeElement as HTMLElement | null);
}
