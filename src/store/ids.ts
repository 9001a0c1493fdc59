/**
 * Unique across stores, tabs and machines. It is random throughout, so that no client of the server can take the id of
 * a reply to come. `crypto.randomUUID` is missing on plain `http://` pages.
 */
export function createId(): string {
  return (crypto.getRandomValues(new BigUint64Array(1))[0] as bigint).toString(36);
}

/** The id that an agent gets when it is given none. The same name gives the same id in every visit. */
export function agentIdFromName(name: string): string {
  return name.trim().normalize('NFC').toLowerCase().replace(/\s+/g, '-');
}
