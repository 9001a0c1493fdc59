/** Compares plain data by value. The order of keys counts. */
export function isSameJson(first: unknown, second: unknown): boolean {
  return first === second || JSON.stringify(first) === JSON.stringify(second);
}

/** A copy that shares nothing with the value, and has only what a storage would keep of it. */
export function copyAsJson<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value)) as Value;
}

/** Past some depth, JSON can be parsed and no longer be written. */
export function isNestedWithin(levels: number, value: unknown): boolean {
  if (!value || typeof value !== 'object') return true;
  return levels > 0 && Object.values(value).every((inner) => isNestedWithin(levels - 1, inner));
}
