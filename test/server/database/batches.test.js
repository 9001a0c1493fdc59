import { expect, it } from 'vitest';
import { Batches } from '../../../src/server/database/index.js';

const items = Array.from({ length: 20 }, (_, index) => index);

it('runs what piles up together, and gives each item its own result', async () => {
  const sizes = [];
  const batches = new Batches(async (batch) => (sizes.push(batch.length), batch.map((item) => item * 2)));
  expect(await Promise.all(items.map((item) => batches.add(item)))).toEqual(items.map((item) => item * 2));
  expect(sizes).toEqual([1, 1, 18]);
});

it('lets other work run between the results of a large batch', async () => {
  const batches = new Batches(async (batch) => batch);
  const order = [];
  const note = (item) => {
    order.push(item);
    if (item === 2) setImmediate(() => order.push('token'));
  };
  await Promise.all(items.map((item) => batches.add(item).then(note)));
  expect(order.slice(0, 10)).toContain('token');
});
