// Stands in for Lit's css-tag.js in the script-tag builds. Every supported browser adopts style sheets, and each of ours
// is one template without values.

export function css([cssText]) {
  let sheet;
  return {
    cssText,
    get styleSheet() {
      if (!sheet) (sheet = new CSSStyleSheet()).replaceSync(cssText);
      return sheet;
    },
  };
}

export function adoptStyles(root, styles) {
  root.adoptedStyleSheets = styles.map((style) => style.styleSheet ?? style);
}

export const getCompatibleStyle = (style) => style;

// Lit passes these on, and nothing here uses them.
export let CSSResult, supportsAdoptingStyleSheets, unsafeCSS;
