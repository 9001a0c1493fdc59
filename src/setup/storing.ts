/** What only a store with a storage loads. */
export { indexedDBStorage } from '../storage/indexed-db/index.js';
export { RecordsAuthority } from '../sync/records/index.js';
