let prefix: string | undefined;
let count = 0;

/** Unique across stores, tabs and machines. `crypto.randomUUID` is missing on plain `http://` pages. */
export function createId(): string {
  prefix ??= crypto.getRandomValues(new BigUint64Array(1)).join('').slice(-15);
  return `${Number(prefix).toString(36)}-${(count++).toString(36)}`;
}

/** The id that an agent gets when it is given none. The same name gives the same id in every visit. */
export function agentIdFromName(name: string): string {
  return name.trim().normalize('NFC').toLowerCase().replace(/\s+/g, '-');
}
