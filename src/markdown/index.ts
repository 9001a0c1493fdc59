export type { MarkdownLabels, MarkdownOptions } from './context.js';
export { markdownStyles } from './styles.js';
export { MarkdownView } from './view.js';
