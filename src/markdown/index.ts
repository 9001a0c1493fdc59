export type { MarkdownOptions } from './context.js';
export { decodeEntities } from './entities.js';
export { markdownStyles } from './styles.js';
export { MarkdownView } from './view.js';
