import type { Extension, Surface } from '../../setup/index.js';

const sheets = new WeakMap<Extension, CSSStyleSheet>();

/** Put off until the extension shows something, so that a panel does not start by reading every feature's CSS. */
export function addStyles(extension: Extension, { root }: Surface): void {
  const { styles } = extension;
  if (!styles) return;
  let sheet = sheets.get(extension);
  if (!sheet) {
    sheets.set(extension, (sheet = new CSSStyleSheet()));
    sheet.replaceSync(typeof styles === 'string' ? styles : styles.cssText);
  }
  if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets.push(sheet);
}

export function removeStyles(extension: Extension, { root }: Surface): void {
  root.adoptedStyleSheets = root.adoptedStyleSheets.filter((sheet) => sheet !== sheets.get(extension));
}
