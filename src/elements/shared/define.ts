/** Defines a tag unless it is defined already, as it is when the script is loaded twice. */
export function define(tag: string, element: CustomElementConstructor): void {
  if (globalThis.document?.documentElement.dataset.roundtablePrefix) {
    void import('../prefix/prefixed.js').then((code) => code.default(tag, element));
  } else if (!customElements.get(tag)) customElements.define(tag, element);
}
