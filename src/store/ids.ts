/** Drawing one number costs about as much as drawing many. */
let unused: bigint[] = [];

/**
 * Unique across stores, tabs and machines. It is random throughout, so that no client of the server can take the id of
 * a reply to come. `crypto.randomUUID` is missing on plain `http://` pages.
 */
export function createId(): string {
  if (unused.length === 0) unused = [...crypto.getRandomValues(new BigUint64Array(64))];
  return (unused.pop() as bigint).toString(36);
}
