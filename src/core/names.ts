/** How agents' names are compared, and found among other words. */

/** Whether it is a letter or digit of a script that puts spaces between words. In the others, a name may touch its neighbours. */
export function isSpacedLetter(character: string): boolean {
  return /(?![\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}])[\p{L}\p{N}\p{M}]/u.test(character);
}

/** Names that fold to the same text are the same name. */
export function foldName(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll('ς', 'σ')
    .replace(/[^\S\n]+/g, ' ');
}

/** The id that an agent gets when it is given none. The same name gives the same id in every visit. */
export function agentIdFromName(name: string): string {
  return name.trim().normalize('NFC').toLowerCase().replace(/\s+/g, '-');
}
