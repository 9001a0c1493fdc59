import { indexedDBStorage, storageConformance } from '../../../src/storage/index.js';

describe('the IndexedDB storage', () => {
  for (const { name, run } of storageConformance) it(name, () => run(indexedDBStorage('conformance')));
});
