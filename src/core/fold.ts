/** Accents, and the vowel signs and stretches of Hebrew and Arabic. */
const ACCENTS = /[\u0300-\u036f]|[\u0591-\u05bd]|[\u064b-\u065f]|\u0640/g;
const ALIKE: Readonly<Record<string, string>> = { '‘': "'", '’': "'", '“': '"', '”': '"', ς: 'σ', ß: 'ss', ı: 'i' };
const ALIKE_PATTERN = new RegExp(`[${Object.keys(ALIKE).join('')}]`, 'g');

/** A text as searching compares it: without letter case and accents. */
export function fold(text: string): string {
  const bare = text.normalize('NFKD').toLowerCase().replace(ACCENTS, '').normalize();
  return bare.replace(ALIKE_PATTERN, (letter) => ALIKE[letter] ?? letter);
}
