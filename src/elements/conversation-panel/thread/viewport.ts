/** A reader who scrolls down to within this many pixels of the end is following again. */
const NEAR_END = 24;

/** Knows whether the reader of a scroller follows its end, and keeps them there while they do. */
export class Viewport {
  /** The last known scroll position. */
  top = 0;
  readonly #scroller: HTMLElement;
  readonly #onFollowingChange: () => void;
  /** A transcript is read from its top, and stays where the reader is as it grows. */
  mayStick = true;
  #following = true;
  #held = false;
  #height = Infinity;

  constructor(scroller: HTMLElement, onFollowingChange: () => void) {
    this.#scroller = scroller;
    this.#onFollowingChange = onFollowingChange;
  }

  get following(): boolean {
    return this.#following;
  }

  set following(following: boolean) {
    if (following === this.#following) return;
    this.#following = following;
    this.#onFollowingChange();
  }

  get sticksToEnd(): boolean {
    return this.mayStick && this.#following && !this.#held;
  }

  /** Takes note of where the reader has scrolled to. */
  read(): void {
    const { scrollTop, scrollHeight, clientHeight } = this.#scroller;
    const distance = scrollHeight - clientHeight - scrollTop;
    // Content that shrinks also lowers the position, but leaves it at the end. So does a scroller that grows.
    if (scrollTop < this.top - Math.max(0, clientHeight - this.#height) && distance > 1) this.following = false;
    if (scrollTop > this.top && distance < NEAR_END) this.following = true;
    if (scrollHeight === clientHeight) this.following = true;
    this.top = scrollTop;
    this.#height = clientHeight;
  }

  scrollTo(top: number): void {
    this.#scroller.scrollTop = top;
    this.top = this.#scroller.scrollTop;
  }

  stick(): void {
    if (this.sticksToEnd) this.scrollTo(this.#scroller.scrollHeight);
  }

  /** Nothing moves until the pointer lets go, so that what it pressed is still there then. */
  hold(onRelease: () => void): void {
    const listening = new AbortController();
    const release = (event: Event): void => {
      if (event.type === 'pointermove' && (event as PointerEvent).buttons) return;
      listening.abort();
      this.#held = false;
      requestAnimationFrame(onRelease);
    };
    this.#held = true;
    // A scrollbar or a context menu can swallow the release, which the next move then stands for.
    for (const type of ['pointerup', 'pointercancel', 'pointermove']) {
      addEventListener(type, release, { capture: true, signal: listening.signal });
    }
  }
}
