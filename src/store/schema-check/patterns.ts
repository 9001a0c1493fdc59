/** A hyphen beside `\d`, `\s` or `\w`, or any escape. */
const LOOSE = /(\\[dsw])-|-(?=\\[dsw])|\\([^])/gi;

/**
 * JSON Schema reads a pattern in Unicode mode, which refuses what most other dialects take: a needless escape, as in
 * `\d\-\d`, and a hyphen beside a class, as in `[\w-.]`. This writes those characters as codes.
 */
export function inUnicodeMode(pattern: string): string {
  const code = (character: string): string => `\\x${character.charCodeAt(0).toString(16)}`;
  return pattern.replace(LOOSE, (found, set: string = '', escaped?: string) => {
    if (escaped === undefined) return set + code('-');
    return /[ !"#%&',:;<=>@_`~-]/.test(escaped) ? code(escaped) : found;
  });
}
