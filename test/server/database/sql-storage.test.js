import { randomBytes } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { EMPTY_STATE, madeWhole } from '../../../src/core/index.js';
import { Spending } from '../../../src/server/access/index.js';
import { DEFAULT_LIMITS } from '../../../src/server/config/index.js';
import { keepHouse, openDatabase } from '../../../src/server/database/index.js';
import { SqlStorage } from '../../../src/server/database/sql-storage.js';
import { storageConformance } from '../../../src/storage/conformance.js';
import { hasPostgres, startPostgres } from '../../support/postgres.js';
import { eventually } from '../../support/waiting.js';

const DAY_MS = 86_400_000;

function commit(revision, { daysAgo = 0, messages = [{ id: 'm', depth: 0 }], changes = [], title = '' } = {}) {
  const updatedAt = new Date(Date.now() - daysAgo * DAY_MS).toISOString();
  return { head: { ...EMPTY_STATE.head, revision, updatedAt, title }, messages, cleared: false, changes };
}

const madeBy = (personId, id) => [{ type: 'rename', id, actor: { id: personId } }];

describe.each(['SQLite', ...(hasPostgres ? ['PostgreSQL'] : [])])('the storage in %s', (name) => {
  const errors = [];
  let postgres, database, storage;

  beforeAll(async () => {
    postgres = name === 'PostgreSQL' ? await startPostgres() : undefined;
    const options = { dataDir: 'memory://', databaseUrl: postgres?.url, onError: (error) => errors.push(error) };
    ({ database, storage } = await openDatabase(options));
  });
  afterAll(async () => {
    await storage?.close().then(() => database.close());
    await postgres?.stop();
  });

  for (const { name, appliesTo, run } of storageConformance) {
    if (appliesTo(SqlStorage.prototype)) it(name, () => run(storage));
  }

  it('takes all of a transaction or none, and lets the others beside it through', async () => {
    const claim = (name) => ['insert into roundtable_names values ($1, $2, $3)', ['whole', name, `"a\\ b',`]];
    const transactions = [[claim('a')], [claim('b'), claim('b')], [claim('c')]];
    const outcomes = await Promise.allSettled(transactions.map((statements) => database.transaction(statements)));
    expect(outcomes.map(({ reason }) => reason?.problem.code)).toEqual([undefined, 'server-database-down', undefined]);
    expect(String(errors.pop())).toMatch(/unique/i);
    const rows = await database.query(
      "delete from roundtable_names where conversation = 'whole' returning name, person",
    );
    expect(rows.map(({ name, person }) => name + person).sort()).toEqual([`a"a\\ b',`, `c"a\\ b',`]);
  });

  it('gives each of many writes at once its own outcome, and stores nothing of those that fail', async () => {
    const keys = ['fresh', 'stale', 'repeated', 'raced'];
    await Promise.all(keys.map((key) => storage.write(key, commit(1, { changes: madeBy('ann', 'first') }))));
    const next = (revision, id) => commit(revision, { messages: [{ id, depth: 1 }], changes: madeBy('bob', id) });
    const outcomes = await Promise.all([
      storage.write('missing', next(2, 'a')),
      storage.write('stale', next(1, 'b')),
      storage.write('fresh', next(2, 'c')),
      storage.write('repeated', next(2, 'first')),
      storage.write('raced', next(2, 'd')),
      storage.write('raced', next(2, 'e')),
    ]);
    expect(outcomes.slice(0, 4)).toMatchObject(['conflict', 'conflict', 'stored', { refused: /already/ }]);
    expect(outcomes.slice(4).sort()).toEqual(['conflict', 'stored']);
    const added = await Promise.all(keys.map((key) => storage.readMessages(key, 1, 2)));
    expect(added.map(({ length }) => length)).toEqual([1, 0, 0, 1]);
    expect((await storage.lists.ofPerson('bob')).summaries.map(({ id }) => id).sort()).toEqual(['fresh', 'raced']);
    expect(await storage.lookUpChange('fresh', 'c')).toEqual({
      latestRevision: 2,
      messageDepth: 1,
      place: null,
      revision: 2,
      personId: 'bob',
    });
  });

  it('gives each of many look-ups at once its own answer', async () => {
    const people = Array.from({ length: 30 }, (_, index) => `person ${index}`);
    await Promise.all(people.map((it) => storage.write(`of ${it}`, commit(1, { changes: madeBy(it, 'x') }))));
    const asked = people.map((it, index) => storage.lookUpChange(`of ${it}`, index % 3 ? 'x' : 'unknown'));
    expect((await Promise.all(asked)).map(({ personId }) => personId)).toEqual(
      people.map((it, index) => (index % 3 ? it : null)),
    );
  });

  it("lists a person's conversations from the latest on, whatever their titles hold", async () => {
    const titles = ['","updatedAt":"9999', '\0 \ud800', 'plain'];
    for (const [daysAgo, title] of [...titles.entries()].reverse()) {
      await storage.write(`listed ${daysAgo}`, commit(1, { daysAgo, title, changes: madeBy('cleo', 'x') }));
    }
    expect((await storage.lists.ofPerson('cleo')).summaries.map(({ title }) => title)).toEqual(titles);
  });

  it('reads messages in pages of a size', async () => {
    const messages = [0, 1, 2, 3].map((depth) => ({ id: `m${depth}`, depth, text: 'é'.repeat(500) }));
    await storage.write('paged', commit(1, { messages }));
    const page = (skip) => storage.readSomeMessages('paged', { from: 0, to: 10, skip }, 1500);
    expect(await page(0)).toEqual({ messages: messages.slice(0, 2), hasMore: true });
    expect(await page(2)).toEqual({ messages: messages.slice(2), hasMore: false });
  });

  it('keeps conversations for good, unless they have been idle for longer than the retention', async () => {
    const kept = async () =>
      (await database.query("select 1 from roundtable_messages where conversation like 'aged%'")).length;
    await Promise.all([
      storage.write('aged a little', commit(1, { daysAgo: 29 })),
      ...Array.from({ length: 201 }, (_, index) => storage.write(`aged ${index}`, commit(1, { daysAgo: 31 }))),
    ]);
    keepHouse(storage)();
    expect(await kept()).toBe(202);
    keepHouse(storage, 30)();
    await eventually(async () => expect(await kept()).toBe(1));
    await storage.remove('aged a little');
    expect(await kept()).toBe(0);
  });

  it('erases a deleted conversation when the time to undo that is over', async () => {
    await storage.write('gone', commit(1));
    await storage.people.claimName('gone', 'ann', 'person');
    await storage.removals.removeForNow('gone');
    expect(await storage.readMessages('gone', 0, 1)).toEqual([]);
    await storage.removals.eraseRemoved();
    expect(await storage.removals.restore('gone')).toBe(true);
    expect(await storage.people.claimName('gone', 'ann', 'another')).toBe(false);

    await storage.removals.removeForNow('gone');
    vi.setSystemTime(Date.now() + 6 * 60_000);
    onTestFinished(() => vi.useRealTimers());
    await storage.removals.eraseRemoved();
    const left = 'select conversation from roundtable_messages union all select conversation from roundtable_names';
    expect(await database.query(`select 1 from (${left}) as rest where conversation like '%gone'`)).toEqual([]);
    expect(await storage.removals.restore('gone')).toBe(false);
  });

  it('does not restore a conversation over one that has taken its id', async () => {
    await storage.write('reused', commit(1, { title: 'Old' }));
    await storage.removals.removeForNow('reused');
    await storage.write('reused', commit(1, { title: 'New' }));
    expect(await storage.removals.restore('reused')).toBe(false);
    expect((await storage.readHead('reused')).title).toBe('New');
  });

  const countPieces = async (id) =>
    (await database.query('select place from roundtable_file_pieces where file = $1', [id])).length;

  it('stores a file once, and erases it with the last message that names it', async () => {
    const bytes = randomBytes(600_000);
    const keys = ['deleting', 'clearing', 'removing'];
    const [id] = await Promise.all(keys.map((key) => storage.files.put(key, 'ann', bytes)));
    const messages = [{ id: 'm', depth: 0, parts: [{ type: 'file', stored: { id, bytes: bytes.length } }] }];
    for (const key of keys) await storage.write(key, commit(1, { messages, changes: madeBy('ann', 'a') }));
    await storage.write('deleting', commit(2));
    await storage.write('clearing', { ...commit(2, { messages: [] }), cleared: true });
    expect(await countPieces(id)).toBe(3);
    await storage.remove('removing');
    expect(await countPieces(id)).toBe(0);
  });

  it('keeps the large results of a growing reply apart, and only until it has ended', async () => {
    const call = { type: 'tool', id: 'c', name: 'read', state: 'done', output: { text: 'x'.repeat(50_000) } };
    const reply = (status, text) => ({ id: 'm', depth: 0, status, parts: [call, { type: 'text', text }] });
    const sizeOfRecord = async () =>
      (await database.query("select record from roundtable_messages where conversation = 'growing'"))[0].record.length;
    const put = vi.spyOn(storage.files, 'put');
    onTestFinished(() => put.mockRestore());
    for (const revision of [1, 2, 3])
      await storage.write('growing', commit(revision, { messages: [reply('streaming', `${revision}`)] }));
    expect([put.mock.calls.length, (await sizeOfRecord()) < 500]).toEqual([1, true]);
    expect(await storage.readMessages('growing', 0, 1)).toEqual([reply('streaming', '3')]);

    await storage.write('growing', commit(4, { messages: [reply('complete', 'All')] }));
    expect(await storage.readMessages('growing', 0, 1)).toEqual([reply('complete', 'All')]);
    expect(await storage.files.read(await put.mock.results[0].value).next()).toMatchObject({ done: true });
  });

  it('erases an upload that no message has named after two hours', async () => {
    const id = await storage.files.put('unsent', 'ann', randomBytes(10));
    await storage.files.sweep();
    expect(await countPieces(id)).toBe(1);
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + DAY_MS / 10 });
    await storage.files.sweep().finally(() => vi.useRealTimers());
    expect(await countPieces(id)).toBe(0);
  });

  it('takes the files out of a message of format 1 when it is first read', async () => {
    const url = `data:image/png;base64,${randomBytes(400_000).toString('base64')}`;
    const parts = [
      { type: 'file', name: 'a.png', url },
      { type: 'file', name: 'b.txt', content: 'ä'.repeat(9000) },
    ];
    const damaged = { id: 'n', depth: 1, parts: [{ type: 'file', url: `data:;base64,${'!'.repeat(9000)}` }] };
    await storage.write('inline', commit(1, { messages: [{ id: 'm', depth: 0, parts }, damaged] }));
    const [[first], [second]] = await Promise.all([0, 0].map(() => storage.readMessages('inline', 0, 1)));
    expect(second).toEqual(first);
    const whole = first.parts.map((part) => madeWhole(part, (value) => storage.readFile('inline', value)));
    expect(await Promise.all(whole)).toEqual(parts);
    expect(await storage.readMessages('inline', 1, 2)).toEqual([damaged]);
    const [{ record }] = await database.query(
      "select record from roundtable_messages where conversation = 'inline' and depth = 0",
    );
    expect(record.length).toBeLessThan(1000);
    await storage.write('inline', commit(2));
    expect(await countPieces(first.parts[0].stored.id)).toBe(0);
  });

  it('gives out no more turns than the limit in a race, and takes back one that cost nothing', async () => {
    const spending = new Spending(database, { ...DEFAULT_LIMITS, turnsPerDay: 3 });
    const outcomes = await Promise.allSettled(Array.from({ length: 10 }, () => spending.takeTurn({ id: 'dana' })));
    const tabs = outcomes.flatMap(({ value }) => value ?? []);
    expect(tabs).toHaveLength(3);
    await expect(spending.check({ id: 'dana' })).rejects.toMatchObject({ problem: { code: 'server-own-budget' } });
    await tabs[0].cancel();
    await expect(spending.check({ id: 'dana' })).resolves.toBeUndefined();
  });
});
