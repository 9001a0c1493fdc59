export { Query } from './query.js';
export { shownTextOf } from './shown-text.js';
