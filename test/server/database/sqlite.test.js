import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { EMPTY_STATE } from '../../../src/core/index.js';
import { openDatabase } from '../../../src/server/database/index.js';
import { emptyDataDir } from '../../support/data-dir.js';
import { eventually } from '../../support/waiting.js';

let folder;
const opened = [];

async function open(dataDir = folder) {
  const { database, storage } = await openDatabase({ dataDir, onError: console.error });
  opened.push(database);
  return { database, storage };
}

beforeEach(async () => void (folder = await emptyDataDir()));
afterEach(async () => {
  await Promise.all(opened.splice(0).map((database) => database.close()));
  rmSync(folder, { recursive: true });
});

describe('the embedded database', () => {
  it('is kept out of Git, unless its folder was there before and so may be the project itself', async () => {
    await open();
    expect(existsSync(join(folder, '.gitignore'))).toBe(false);
    await open(join(folder, 'data'));
    expect(readFileSync(join(folder, 'data', '.gitignore'), 'utf8')).toBe('*\n');
  });

  it.skipIf(process.platform === 'win32')('has files that no other user can read', async () => {
    await open();
    expect(readdirSync(folder).map((file) => statSync(join(folder, file)).mode & 0o777)).toEqual([0o600, 0o600]);
  });

  it('serves one server at a time', async () => {
    const first = await open();
    await expect(open()).rejects.toThrow(/Another server.*DATABASE_URL/);
    await first.storage.people.claimName('here', 'ann', 'one');
    await first.database.close();
    expect(await (await open()).storage.people.claimName('here', 'ann', 'another')).toBe(false);
  });

  it('refuses a file that a newer version has used', async () => {
    const { database } = await open();
    await database.query('pragma user_version = 999');
    await database.close();
    await expect(open()).rejects.toThrow(/newer version/);
  });

  it('keeps no erased text in its files, while it runs', async () => {
    const { storage } = await open();
    const write = (key, revision, messages, cleared = false) =>
      storage.write(key, { head: { ...EMPTY_STATE.head, revision, title: key }, messages, cleared, changes: [] });
    const message = (word, depth, times) => ({ id: `m${depth}`, depth, text: `${word} `.repeat(times) });
    const words = ['kept', 'removed', 'cleared', 'deleted'].map((word) => `word-${word}`);
    const inFiles = () => {
      const bytes = Buffer.concat(readdirSync(folder).map((file) => readFileSync(join(folder, file))));
      return words.filter((word) => bytes.includes(word));
    };

    // Replies of all sizes that grow, so that rows move between pages.
    for (let revision = 1; revision <= 100; revision++) {
      const depths = [revision >> 1, revision >> 2];
      const grown = (word) =>
        [...new Set(depths)].map((depth) => message(word, depth, 1 + ((revision * 37 * depth) % 500) ** 2 / 300));
      await Promise.all(words.map((word, index) => write(`c${index}`, revision, grown(word))));
    }
    expect(inFiles()).toEqual(words);
    await storage.remove('c1');
    await write('c2', 101, [], true);
    await write(
      'c3',
      101,
      Array.from({ length: 51 }, (_, depth) => message('', depth, 0)),
    );
    await eventually(() => expect(inFiles()).toEqual(['word-kept']));
  });
});
