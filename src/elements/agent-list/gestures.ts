// What the list loads when it is first steered by keyboard, dragged, or has to scroll.
export { drag } from './drag.js';
export { navigate } from './keyboard.js';
export { revealChip } from './reveal.js';
