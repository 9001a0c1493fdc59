import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { Space } from '../../../src/server/access/index.js';

const ANN = { id: 'ann' };
const SLOW_MS = 1000;

beforeEach(() => vi.useFakeTimers({ toFake: ['performance'] }));
afterEach(() => vi.useRealTimers());

/** A server that others have filled, and on which measuring that is slow by the test's own clock. */
function fullServer(serverStoredBytes) {
  const database = {
    bytes: serverStoredBytes,
    async query(_sql, [person]) {
      if (!person) vi.advanceTimersByTime(SLOW_MS);
      return [{ bytes: person ? 0 : database.bytes }];
    },
  };
  return { database, space: new Space(database, { storedBytes: Infinity, serverStoredBytes }) };
}

const isFull = { status: 413 };

it('a small database is measured again at once after a slow measurement, so freed space can be used', async () => {
  const { database, space } = fullServer(1_000_000);
  await expect(space.take(ANN, 100)).rejects.toMatchObject(isFull);
  database.bytes = 0;
  await expect(space.take(ANN, 100)).resolves.toBeUndefined();
});

it('a large database is left in peace after a slow measurement, and then measured again', async () => {
  const { database, space } = fullServer(1_000_000_000);
  await expect(space.take(ANN, 100)).rejects.toMatchObject(isFull);
  database.bytes = 0;
  await expect(space.take(ANN, 100)).rejects.toMatchObject(isFull);
  vi.advanceTimersByTime(50 * SLOW_MS);
  await expect(space.take(ANN, 100)).resolves.toBeUndefined();
});
