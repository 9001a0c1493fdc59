export type {
  Commit,
  Connection,
  ConversationStorage,
  ConversationSummary,
  Signal,
  WriteResult,
} from '../core/index.js';
export { storageConformance, type ConformanceCheck } from '../storage/conformance.js';
export { indexedDBStorage, type IndexedDBStorage, type SetAsideCopy } from '../storage/indexed-db/index.js';
export { memoryStorage } from '../storage/memory.js';
