import temml from 'temml';
import type { Shape } from './patch.js';

// Temml's types describe it as a CommonJS module.
const { ParseError, __renderToMathMLTree: toMathML } = temml as unknown as typeof temml.default;

const stroke = (corner: string): string =>
  `linear-gradient(to ${corner}, transparent 47%, currentColor 48% 52%, transparent 53%)`;

/** Chromium's MathML lacks these, and without them a formula can change its meaning. */
const FINISHES = {
  '.tml-right': { 'text-align': '-webkit-right' },
  '.tml-left': { 'text-align': '-webkit-left' },
  '.tml-overline': { 'border-top': '0.065em solid', 'padding-top': '0.1em' },
  '.tml-underline': { 'border-bottom': '0.065em solid', 'padding-bottom': '0.1em' },
  '[notation=updiagonalstrike]': { background: stroke('top left') },
  '[notation=downdiagonalstrike]': { background: stroke('top right') },
};

export function drawFormula(tex: string, display: boolean): Shape {
  const attributes = { class: display ? 'math display' : 'math', dir: 'ltr' };
  const fill = (element: HTMLElement): void => typeset(element, tex, display);
  return { tag: 'span', children: [], attributes, content: { key: +display + tex, fill } };
}

/** Fills `element` with MathML, or with the source when that is not valid TeX. */
function typeset(element: HTMLElement, tex: string, displayMode: boolean): void {
  try {
    // `render` does the same, but refuses to on a page without a doctype.
    element.append(toMathML(tex, { displayMode, throwOnError: true, maxSize: [20, 200] }).toNode());
  } catch (error) {
    // Temml also trips over some broken TeX, such as `x^`. That cannot be told from a fault, so it is made known.
    if (!(error instanceof ParseError)) console.warn(`The formula "${tex}" was not drawn.`, error);
    element.textContent = tex;
  }
  // Set through the object model, as Temml does, which a strict content policy allows.
  for (const [selector, properties] of Object.entries(FINISHES)) {
    for (const { style } of element.querySelectorAll<MathMLElement>(selector)) {
      for (const [name, value] of Object.entries(properties)) style.setProperty(name, value);
    }
  }
}
