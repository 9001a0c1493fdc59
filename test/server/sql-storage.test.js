import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { EMPTY_STATE } from '../../src/core/state.js';
import { migrate } from '../../src/server/database/migrations.js';
import { openDatabase } from '../../src/server/database/open.js';
import { SqlStorage } from '../../src/server/database/sql-storage.js';
import { keepHouse } from '../../src/server/database/housekeeping.js';
import { storageConformance } from '../../src/storage/conformance.js';

const errors = [];
let database, storage;

beforeAll(async () => {
  ({ database, storage } = await openDatabase({ dataDir: 'memory://', onError: (error) => errors.push(error) }));
}, 180_000);
afterAll(() => storage.close().then(() => database.close()));

describe('the SQL storage', () => {
  for (const { name, appliesTo, run } of storageConformance) {
    if (appliesTo(SqlStorage.prototype)) it(name, () => run(storage));
  }

  it('goes on after a statement has failed, and keeps values apart from SQL', async () => {
    const divide = (by) =>
      database.query('select 6 / $1::integer as share, $2::text[] as words', [by, ['"a\\', "b',"]]);
    await expect(divide(0)).rejects.toThrow(/Trying again/);
    expect(String(errors.pop())).toMatch(/division by zero/);
    expect(await divide(2)).toEqual([{ share: 3, words: ['"a\\', "b',"] }]);
  });

  it('keeps conversations for good, unless they have been idle for longer than the retention', async () => {
    const store = (key, days) => {
      const head = {
        ...EMPTY_STATE.head,
        revision: 1,
        updatedAt: new Date(Date.now() - days * 86_400_000).toISOString(),
      };
      return storage.write(key, { head, messages: [{ id: 'm', depth: 0 }], cleared: false, changes: [] });
    };
    const kept = async () =>
      (await database.query("select conversation from roundtable_messages where conversation like 'aged%'")).length;
    await Promise.all([
      store('aged a little', 29),
      ...Array.from({ length: 201 }, (_, index) => store(`aged ${index}`, 31)),
    ]);
    keepHouse(storage)();
    expect(await kept()).toBe(202);
    keepHouse(storage, 30)();
    await vi.waitFor(async () => expect(await kept()).toBe(1), { timeout: 15_000 });
    await storage.remove('aged a little');
    expect(await kept()).toBe(0);
  });

  it('migrates once, and erases a deleted conversation when the time to undo that is over', async () => {
    const commit = {
      head: { ...EMPTY_STATE.head, revision: 1 },
      messages: [{ id: 'm', depth: 0 }],
      cleared: false,
      changes: [],
    };
    await storage.write('gone', commit);
    await storage.claimName('gone', 'ann', 'person');
    await migrate(database);
    await storage.removeForNow('gone');
    expect(await storage.readMessages('gone', 0, 1)).toEqual([]);
    await storage.eraseRemoved();
    expect(await storage.restore('gone')).toBe(true);
    expect(await storage.claimName('gone', 'ann', 'another')).toBe(false);

    await storage.removeForNow('gone');
    await database.query("update roundtable_conversations set removed_at = removed_at - interval '6 minutes'");
    await storage.eraseRemoved();
    expect(
      await database.query('select conversation from roundtable_messages union all select name from roundtable_names'),
    ).toEqual([]);
    expect(await storage.restore('gone')).toBe(false);
  });
});
