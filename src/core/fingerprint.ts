/** Equal bytes have the same fingerprint. A page on plain `http://` has no `crypto.subtle`. */
export function fingerprintOf(bytes: Uint8Array): string {
  let [first, second] = [1, 2];
  for (let index = 0; index < bytes.length; index++) {
    first = Math.imul(first ^ (bytes[index] as number), 0x01000193);
    second = Math.imul(second ^ (second >>> 15) ^ first, 0x2c1b3c6d);
  }
  return [bytes.length, first >>> 0, second >>> 0].map((number) => number.toString(36)).join('-');
}
