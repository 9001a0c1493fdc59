import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, it, onTestFinished } from 'vitest';

const PREPARE = fileURLToPath(new URL('../../scripts/prepare.js', import.meta.url));

it.each([
  ['nothing has changed', false, () => undefined],
  ['a source was edited', true, (at) => writeFileSync(at('src/core/a.ts'), 'edited')],
  ['a source was removed', true, (at) => rmSync(at('src/core/a.ts'))],
  ['there is no build', true, (at) => rmSync(at('dist'), { recursive: true })],
])('when %s, an install builds: %s', (_, builds, change) => {
  const cwd = mkdtempSync(join(tmpdir(), 'roundtable-prepare-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const at = (path) => join(cwd, path);
  for (const folder of ['src/core', 'scripts', 'dist']) mkdirSync(at(folder), { recursive: true });
  for (const file of ['src/core/a.ts', 'dist/custom-elements.json']) writeFileSync(at(file), '');
  writeFileSync(at('package.json'), '{ "scripts": { "build": "echo Building" } }');
  for (const path of readdirSync(cwd, { recursive: true })) utimesSync(at(path), 1, path.startsWith('dist') ? 2 : 1);

  change(at);
  expect(String(execFileSync(process.execPath, [PREPARE], { cwd })).includes('Building')).toBe(builds);
});
