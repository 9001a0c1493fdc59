/** Fires one of the events for the page, which may listen outside any shadow root. */
export function fire(element: EventTarget, type: string, detail: unknown): void {
  element.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
}
