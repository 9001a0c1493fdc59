import { LitElement } from 'lit';
import { isComposing } from './keyboard.js';

const HOST_DIALOG = '[role=dialog], [role=alertdialog], [aria-modal=true]';

/** The Tab that is being handled, by which `focus` tells from which side a focus trap comes. */
let latestTab: KeyboardEvent | undefined;

/** In the order of the flat tree. With `slotted`, also what the page has put into slots. */
function* tabStopsIn(parent: ParentNode, slotted: boolean): Generator<HTMLElement> {
  const assigned = parent instanceof HTMLSlotElement ? parent.assignedElements() : [];
  for (const element of assigned.length ? (slotted ? assigned : []) : parent.children) {
    if (!(element instanceof HTMLElement) || element.inert) continue;
    const isStop = !(element instanceof EmbeddedElement) && element.tabIndex >= 0 && !element.matches(':disabled');
    if (isStop && element.checkVisibility({ visibilityProperty: true })) yield element;
    yield* tabStopsIn(element.shadowRoot ?? element, slotted);
  }
}

/** The part of an event's path that is inside the outermost of our elements, if that is in a dialog of the page's. */
function pathInDialog(event: Event): Element[] | undefined {
  const path = event.composedPath().filter((target) => target instanceof Element);
  const outermost = path.findLastIndex((element) => element instanceof EmbeddedElement);
  const isInDialog = outermost >= 0 && path.slice(outermost).some((element) => element.matches(HOST_DIALOG));
  return isInDialog ? path.slice(0, outermost + 1) : undefined;
}

/** A dialog library takes Escape on its way down, so whatever is open in the chat is asked before that. */
function handleKeyFirst(event: KeyboardEvent): void {
  if (event.key === 'Tab') latestTab = event;
  const path = event.key === 'Escape' ? pathInDialog(event) : undefined;
  if (!path?.[0]) return;
  const isOwnDialogs = path.some((element) => element.matches(':modal'));
  if (isOwnDialogs || isComposing(event)) return event.stopPropagation();
  // The page's own components are the page's to handle.
  if (path[0].getRootNode() === path.at(-1)?.getRootNode()) return;
  const isUnused = path[0].dispatchEvent(
    new KeyboardEvent('keydown', { key: 'Escape', bubbles: true, cancelable: true }),
  );
  if (isUnused) return;
  event.preventDefault();
  event.stopPropagation();
}

/**
 * An element that works inside the page's own dialog. A focus trap such as Radix's does not look into shadow roots, so
 * to it the element is one control, which keeps Tab to itself until that leaves it.
 */
export class EmbeddedElement extends LitElement {
  constructor() {
    super();
    this.addEventListener('keydown', (event) => this.#keepTab(event));
    // Such a dialog also cancels any scrolling that it cannot see a scroller for.
    const keepScrolling = (event: Event): void => void (pathInDialog(event) && event.stopPropagation());
    for (const type of ['wheel', 'touchmove']) this.addEventListener(type, keepScrolling, { passive: true });
  }

  override connectedCallback(): void {
    super.connectedCallback();
    addEventListener('keydown', handleKeyFirst, { capture: true });
  }

  /** @internal */
  override get tabIndex(): number {
    const hasStops = !!this.shadowRoot && !tabStopsIn(this.shadowRoot, false).next().done;
    return hasStops && !this.hasAttribute('tabindex') ? 0 : super.tabIndex;
  }

  override set tabIndex(index: number) {
    super.tabIndex = index;
  }

  /** @internal Goes to the composer, or on a Tab to the control at the near end. */
  override focus(options?: FocusOptions): void {
    const stops = [...tabStopsIn(this.shadowRoot ?? this, true)];
    const tab = latestTab?.eventPhase ? latestTab : undefined;
    const stop = tab
      ? stops.at(tab.shiftKey ? -1 : 0)
      : (stops.find(({ part }) => part.contains('composer')) ?? stops[0]);
    if (stop && !this.hasAttribute('tabindex')) stop.focus(options);
    else super.focus(options);
  }

  #keepTab(event: KeyboardEvent): void {
    const path = event.key === 'Tab' ? pathInDialog(event) : undefined;
    if (path?.at(-1) !== this) return;
    const edge = [...tabStopsIn(this.shadowRoot ?? this, true)].at(event.shiftKey ? 0 : -1);
    if (!edge?.matches(':focus') || path.some((element) => element.matches(':modal'))) event.stopPropagation();
  }
}
