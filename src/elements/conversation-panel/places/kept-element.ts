import { directive, Directive } from 'lit/directive.js';
import { contained } from '../../../store/index.js';

class KeptElement extends Directive {
  #element?: HTMLElement;
  #given: Record<string, unknown> = {};

  render(tag: string, properties: object): HTMLElement {
    const element = this.#element?.localName === tag.toLowerCase() ? this.#element : this.#create(tag.toLowerCase());
    const changed = Object.entries(properties).filter(([name, value]) => value !== this.#given[name]);
    this.#given = { ...properties };
    return Object.assign(element, Object.fromEntries(changed));
  }

  #create(tag: string): HTMLElement {
    const element = (this.#element = document.createElement(tag));
    this.#given = {};
    if (!customElements.get(tag)) void customElements.whenDefined(tag).then(() => this.#giveAgain(element));
    return element;
  }

  /** What an element was given before its class was defined hides that class's setters. */
  #giveAgain(element: HTMLElement): void {
    if (element !== this.#element) return;
    customElements.upgrade(element);
    for (const name of Object.keys(this.#given)) Reflect.deleteProperty(element, name);
    contained(() => Object.assign(element, this.#given));
  }
}

/** One custom element for as long as its place lasts, so that what the person did in it stays. It gets what changes. */
export const keptElement = directive(KeptElement);
