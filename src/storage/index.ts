export type * from '../core/storage.js';
export { storageConformance, type ConformanceCheck } from './conformance.js';
export type { SetAsideCopy } from './indexed-db/database.js';
export { indexedDBStorage, type IndexedDBStorage } from './indexed-db/index.js';
export { memoryStorage } from './memory.js';
