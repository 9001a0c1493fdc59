import { indexedDBStorage, storageConformance } from '../../src/entries/storage.js';

describe('the IndexedDB storage', () => {
  for (const { name, run } of storageConformance) it(name, () => run(indexedDBStorage('conformance')));
});
