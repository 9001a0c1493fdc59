import { problems } from './problems.js';

/** In characters. The panel also holds a file's bytes to it, before it reads them. */
const MAX_IMPORT_LENGTH = 100_000_000;
export const MAX_IMPORT_NESTING = 200;
/** How much of a file an error repeats. */
export const MAX_QUOTED_LENGTH = 200;

export function checkImportSize(size: number): void {
  if (size <= MAX_IMPORT_LENGTH) return;
  throw problems.error('import-too-large', { size: Math.ceil(size / 1e6), limit: MAX_IMPORT_LENGTH / 1e6 });
}
