export type {
  Commit,
  Connection,
  ConversationStorage,
  ConversationSummary,
  Signal,
  WriteResult,
} from '../core/index.js';
export { memoryStorage, storageConformance, type ConformanceCheck } from '../storage/index.js';
export { indexedDBStorage, type IndexedDBStorage, type SetAsideCopy } from '../storage/indexed-db/index.js';
