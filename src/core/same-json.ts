/** Compares plain data by value. The order of keys counts. */
export function isSameJson(first: unknown, second: unknown): boolean {
  return first === second || JSON.stringify(first) === JSON.stringify(second);
}
