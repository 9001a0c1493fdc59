import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { draftFolderFor, lockFolder } from '../../src/server/database/data-folder.js';

const project = mkdtempSync(join(tmpdir(), 'roundtable-folder-'));
afterAll(() => rmSync(project, { recursive: true }));

describe("the embedded database's folder", () => {
  it('is kept out of Git, unless it was there before and so may be the project itself', () => {
    lockFolder(project)();
    expect(existsSync(join(project, '.gitignore'))).toBe(false);
    lockFolder(join(project, 'data'))();
    expect(readFileSync(join(project, 'data', '.gitignore'), 'utf8')).toBe('*\n');
  });

  it('is begun again if its first start was cut short', () => {
    const folder = join(project, 'cut-short');
    mkdirSync(draftFolderFor(folder));
    const draft = draftFolderFor(folder);
    expect([existsSync(draft), existsSync(folder)]).toEqual([false, false]);
  });

  it('keeps a backup that was put in place after such a start', () => {
    const folder = join(project, 'restored');
    mkdirSync(draftFolderFor(folder));
    mkdirSync(folder);
    writeFileSync(join(folder, 'PG_VERSION'), '17');
    expect(draftFolderFor(folder)).toBeUndefined();
    expect(readFileSync(join(folder, 'PG_VERSION'), 'utf8')).toBe('17');
  });
});
