/** In characters. The panel also holds a file's bytes to it, before it reads them. */
const MAX_IMPORT_LENGTH = 100_000_000;
export const MAX_IMPORT_NESTING = 200;

export function checkImportSize(size: number): void {
  if (size <= MAX_IMPORT_LENGTH) return;
  throw new RangeError(
    `The file is too large: ${Math.ceil(size / 1e6)} MB. The limit is ${MAX_IMPORT_LENGTH / 1e6} MB.`,
  );
}
