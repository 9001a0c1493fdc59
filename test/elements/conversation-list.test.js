import { expect, it, onTestFinished } from 'vitest';
import { Shelf } from '../../src/elements/conversation-list/shelf.js';
import { memoryStorage } from '../../src/storage/memory.js';

it('takes back that the list cannot be read once it can, and still offers Undo', async () => {
  let isDown = false;
  let changed;
  const storage = {
    ...memoryStorage(),
    list: async () => (isDown ? Promise.reject(new Error('Out of reach')) : []),
    watchList: (listener) => void (changed = listener),
  };
  const shelf = new Shelf(storage, undefined, () => {});
  onTestFinished(() => shelf.close());

  for (const before of [undefined, { text: 'Deleted', undo: async () => 'id' }]) {
    shelf.notice = before;
    isDown = true;
    changed();
    await expect.poll(() => shelf.notice).toMatchObject({ text: 'Out of reach', undo: before?.undo });
    isDown = false;
    changed();
    await expect.poll(() => shelf.notice).toBe(before);
  }
});
