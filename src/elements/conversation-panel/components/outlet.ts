import { render } from 'lit';
import type { Message } from '../../../core/index.js';
import { contained } from '../../../store/index.js';
import { hasSameFields } from '../../shared/same-fields.js';
import { keptElement } from '../places/kept-element.js';
import type { ComponentPlace, HostComponent, Mounted } from './types.js';

export type Props = { message: Message };

/** Marks the containers, for the page's CSS and for the elements that have them among their children. */
const CONTAINER = 'data-roundtable-component';

let outlets = 0;

export function isInComponent(node: EventTarget | null): boolean {
  return node instanceof Element && !!node.closest(`[${CONTAINER}]`);
}

function mountElement(tag: string, container: HTMLElement, props: object): Mounted<object> {
  const update = (next: object): void => void render(keptElement(tag, next), container);
  update(props);
  return { update };
}

/** One mounted component: its container in the page's DOM, and the slots that bring that into a message. */
export class Outlet {
  readonly slot = document.createElement('slot');
  readonly component: HostComponent<object>;
  /** The person has worked in it, so it may hold something of theirs. */
  isUsed = false;
  readonly #container = document.createElement('div');
  /** Where the panel is inside a roundtable's shadow root, this passes the container on to it. */
  readonly #relay?: HTMLSlotElement;
  readonly #home: HTMLElement;
  #props: Props;
  #mounted?: Mounted<object>;

  /** `home` is the panel, or the roundtable whose built-in layout it is part of. */
  constructor(
    component: HostComponent<object>,
    place: ComponentPlace,
    props: Props,
    panel: HTMLElement,
    home: HTMLElement,
  ) {
    const name = `component-${++outlets}`;
    const container = this.#container;
    [this.component, this.#props, this.#home] = [component, props, home];
    Object.assign(this.slot, { name, className: place === 'message' ? 'component arriving' : 'component' });
    container.slot = name;
    container.setAttribute(CONTAINER, place);
    for (const type of ['focusin', 'pointerdown']) container.addEventListener(type, () => (this.isUsed = true));
    if (home !== panel)
      panel.prepend((this.#relay = Object.assign(document.createElement('slot'), { name, slot: name })));
    home.append(container);
    contained(() => {
      this.#mounted =
        typeof component === 'string'
          ? mountElement(component, container, props)
          : (component(container, props) ?? undefined);
    });
  }

  get message(): Message {
    return this.#props.message;
  }

  update(props: Props): void {
    // A framework that empties the element's children takes the container with them.
    if (!this.#container.parentNode) this.#home.append(this.#container);
    if (hasSameFields(props, this.#props)) return;
    this.#props = props;
    contained(() => this.#mounted?.update?.(props));
  }

  destroy(): void {
    contained(() => this.#mounted?.destroy?.());
    this.#container.remove();
    this.#relay?.remove();
  }
}
