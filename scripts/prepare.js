// Builds, unless dist/ is newer than all that it is made from. An install from git runs this twice.
import { execSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const FOLDERS = ['src', 'scripts'];
const FILES = ['package.json', 'package-lock.json', 'tsconfig.json', 'tsconfig.build.json', 'vite.config.ts'];
/** A build removes it first, and writes it last. */
const LAST_WRITTEN = 'dist/custom-elements.json';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const inside = (folder) => readdirSync(folder, { recursive: true }).map((path) => join(folder, path));

// A folder's own time tells of a file that was removed.
const inputs = [...FILES, ...FOLDERS, ...FOLDERS.flatMap(inside)];
if (inputs.some((path) => changedAt(path) >= changedAt(LAST_WRITTEN))) execSync('npm run build', { stdio: 'inherit' });
