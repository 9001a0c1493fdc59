/** The value of a JSON text. Any other text stays as it is. */
export function parseOrKeep(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** JSON that any parser takes: half an emoji, which `JSON.stringify` escapes and strict ones refuse, becomes U+FFFD. */
export function wellFormedJson(value: unknown): string {
  return JSON.stringify(value).replace(/\\(\\|ud[89a-f]..)/g, (escape) => (escape.length > 2 ? '\uFFFD' : escape));
}
