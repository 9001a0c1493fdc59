export type * from '../core/storage.js';
export { memoryStorage } from './memory.js';
