/** Members of Lit that only Lit and a subclass use. `updateComplete` and `requestUpdate` are left for pages. */
const LIT = `
  toAttribute fromAttribute useDefault hasChanged finalize finalized createProperty elementProperties noAccessor
  getPropertyDescriptor getPropertyOptions elementStyles finalizeStyles shadowRootOptions createRenderRoot renderRoot
  renderOptions renderBefore isUpdatePending hasUpdated enableUpdating scheduleUpdate performUpdate shouldUpdate
  willUpdate firstUpdated getUpdateComplete addController removeController hostConnected hostDisconnected hostUpdate
  hostUpdated setConnected ctor converter wrapped reflect attribute render styles _$litType$ _$litDirective$ _$litPart$ _$litElement$`;

/** Members of marked's lexer and tokens, and of our subclasses. */
const MARKED = `
  lexer tokenizer blockTokens inlineTokens inLink linkEmitted fences lheading reflink emStrong inlineText
  codeBlockStyle loose ordered onDefinition allowance`;

/** The letters that the minifier gives to variables, in its order, so that gzip finds them common. */
export const LETTERS = [...'etnriaoscludfpmhgvybxSCwTEDOkAjMNPFILRzBVHUWGKqJYXZQ'];

/** The prefix keeps these apart from our own short names, and from those that the library's minifier chose. */
const numbered = (list, prefix) => list.match(/\S+/g).map((name, index) => [name, prefix + LETTERS[index]]);

/** The short names for members of libraries in one file. A name that a library has dropped does no harm. */
export function libraryNames(id, code) {
  const isOurs = !id.includes('/node_modules/');
  const names = [];
  if (isOurs || /\/node_modules\/@?lit/.test(id)) {
    const minified = code.match(/\b_\$[A-Z]\w\b/g) ?? [];
    names.push(...numbered(LIT, '$'), ...minified.map((name) => [name, name.slice(2)]));
  }
  if (/\/src\/markdown\/|\/node_modules\/marked\//.test(id)) names.push(...numbered(MARKED, '_'));
  return new Map(names);
}
