import { cp, mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { existsSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const MODULES = fileURLToPath(new URL('../../node_modules/', import.meta.url));
const { version } = JSON.parse(readFileSync(join(MODULES, '@electric-sql/pglite/package.json')));
const TEMPLATE = join(MODULES, `.cache/empty-pglite-${version}`);

async function createTemplate() {
  const { PGlite } = await import('@electric-sql/pglite');
  await mkdir(dirname(TEMPLATE), { recursive: true });
  const draft = await mkdtemp(`${TEMPLATE}-`);
  await (await PGlite.create(draft)).close();
  // Another run may have been quicker.
  await rename(draft, TEMPLATE).catch(() => rm(draft, { recursive: true }));
}

/** Fills a `dataDir` with a database that has no tables yet. Copying one is much quicker than creating it. */
export async function emptyDataDir(folder) {
  if (!existsSync(TEMPLATE)) await createTemplate();
  const dataDir = folder ?? (await mkdtemp(join(tmpdir(), 'roundtable-data-')));
  await cp(TEMPLATE, join(dataDir, 'pglite'), { recursive: true });
  return dataDir;
}
