import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { lockFolder, markWhileNew } from '../../../src/server/database/data-folder.js';

const project = mkdtempSync(join(tmpdir(), 'roundtable-folder-'));
afterAll(() => rmSync(project, { recursive: true }));

describe("the embedded database's folder", () => {
  it('is kept out of Git, unless it was there before and so may be the project itself', () => {
    lockFolder(project)();
    expect(existsSync(join(project, '.gitignore'))).toBe(false);
    lockFolder(join(project, 'data'))();
    expect(readFileSync(join(project, 'data', '.gitignore'), 'utf8')).toBe('*\n');
  });

  it('is begun again if its first start was cut short, and never once it was whole', () => {
    const folder = join(project, 'pglite');
    markWhileNew(folder);
    mkdirSync(folder);
    const unmark = markWhileNew(folder);
    expect(existsSync(folder)).toBe(false);

    mkdirSync(folder);
    unmark();
    for (let start = 0; start < 2; start++) markWhileNew(folder);
    expect(existsSync(folder)).toBe(true);
  });
});
