import { themeStyles } from '../../src/elements/shared/theme.styles.js';
import { MarkdownView, markdownStyles } from '../../src/markdown/index.js';
import { highlighter, typesetter } from '../../src/markdown/on-demand.js';

/** A view that is not on the page. */
export function create(options) {
  const body = document.createElement('div');
  return { body, view: new MarkdownView(body, options) };
}

/** A styled view, 400 px wide, in place of the last one. */
export function mount(options) {
  const { body, view } = create(options);
  const host = document.createElement('div');
  host.style.width = '400px';
  host.attachShadow({ mode: 'open' }).append(body);
  host.shadowRoot.adoptedStyleSheets = [themeStyles.styleSheet, markdownStyles.styleSheet];
  document.body.replaceChildren(host);
  return { body, view };
}

export function show(text, { done = true, ...options } = {}) {
  const { body, view } = mount(options);
  view.update(text, done);
  return body;
}

export const texts = (body, selector) => [...body.querySelectorAll(selector)].map((node) => node.textContent);

export const loadLibraries = () => Promise.all([highlighter, typesetter].map((code) => code.load()));

export async function until(condition) {
  while (!condition()) await new Promise((resolve) => setTimeout(resolve, 10));
}
