import type { SeenMessage } from '../adapter.js';

/** What a model takes for one picture, roughly. */
export const PICTURE_TOKENS = 1000;

export interface TextSize {
  /** Errs on the high side: about four Latin letters make a token, but so does a single CJK character. */
  tokens: number;
  /** No model counts fewer tokens than this. */
  words: number;
}

export function sizeOfText(text: string): TextSize {
  const otherScripts = text.replace(/[ -~\s]+/g, '').length;
  return { tokens: text.length / 4 + otherScripts * 0.75, words: text.match(/[\p{L}\p{N}]\S*/gu)?.length ?? 0 };
}

/** Without its pictures. */
export function sizeOfMessage({ name, text, files = [], calls = [] }: SeenMessage): TextSize {
  const contents = files.map((file) => `${file.name} ${file.content ?? ''}`);
  const notes = calls.map(({ name, input = '', outcome = '' }) => `${name} ${input} ${outcome}`);
  const { tokens, words } = sizeOfText([name, text, ...contents, ...notes].join(' '));
  const keptApart = (measure: keyof TextSize): number =>
    files.reduce((sum, { stored }) => sum + (stored?.textSize?.[measure] ?? 0), 0);
  return { tokens: tokens + keptApart('tokens') + 4, words: words + keptApart('words') };
}

/** The start of a long text, marked as such. It never ends in half a character, which some backends refuse. */
export function cutShort(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).replace(/\p{Cs}$/u, '')}… (cut short)` : text;
}
