/** Small texts in `localStorage`, which unlike IndexedDB is read and written at once, even by a page that is closing. */

const nameOf = (place: readonly string[]): string => `agent-roundtable ${JSON.stringify(place)}`;

/** A browser may forbid the storage or have no room in it. There is no note then. */
function withNotes<Result>(use: (notes: Storage) => Result): Result | undefined {
  try {
    return globalThis.document && use(localStorage);
  } catch (error) {
    if (error instanceof DOMException) return undefined;
    throw error;
  }
}

export function readNote(place: readonly string[]): string | undefined {
  return withNotes((notes) => notes.getItem(nameOf(place))) ?? undefined;
}

/** Without a text, it removes the note. */
export function writeNote(place: readonly string[], text?: string): void {
  withNotes((notes) => {
    notes.removeItem(nameOf(place));
    if (text !== undefined) notes.setItem(nameOf(place), text);
  });
}

/** The places of the notes that start with `prefix`. */
export function notesUnder(...prefix: string[]): string[][] {
  const names = withNotes((notes) => Object.keys(notes)) ?? [];
  const found = names.filter((name) => name.startsWith(nameOf(prefix).slice(0, -1)));
  return found.map((name) => JSON.parse(name.slice(name.indexOf('['))));
}
