import temml from 'temml';

/** Fills `element` with MathML, or with the source when that is not valid TeX. */
export function typeset(element: HTMLElement, tex: string, displayMode: boolean): void {
  try {
    temml.render(tex, element, { displayMode, throwOnError: true, maxSize: [20, 200] });
  } catch {
    element.textContent = tex;
  }
}
