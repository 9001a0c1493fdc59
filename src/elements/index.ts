export { adoptStyles } from './shared/adopt-styles.js';
export { isComposing } from './shared/keyboard.js';
