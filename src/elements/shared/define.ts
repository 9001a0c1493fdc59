import { tagName } from './tag-name.js';

/** Defines a tag under the page's prefix, unless it is defined already, as it is when the script is loaded twice. */
export function define(tag: string, element: CustomElementConstructor): void {
  if (!customElements.get(tagName(tag))) customElements.define(tagName(tag), element);
}
