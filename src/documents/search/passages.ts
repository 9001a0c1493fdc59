import { sizeOfText } from '../../core/index.js';

const PASSAGE_TOKENS = 250;
const MIN_LENGTH = 400;

/** The places to cut at, best first: before a heading, after a paragraph, a sentence, a line or a word. */
const CUTS = [/\n(?=#+ )/g, /(?<!^#.*)\n\n/gm, /[.!?؟।]\s|[。！？]/g, /\n/g, /\s/g, /[^\ud800-\udbff]/g];

/** Cuts a text into pieces of a paragraph or two. */
export function* passagesOf(text: string): Generator<string> {
  for (let start = 0; start < text.length;) {
    const ahead = text.slice(start, start + PASSAGE_TOKENS * 4);
    const length = Math.max(MIN_LENGTH, Math.floor((ahead.length * PASSAGE_TOKENS) / sizeOfText(ahead).tokens));
    const end = start + length >= text.length ? text.length : start + lastCut(text.slice(start, start + length));
    const passage = text.slice(start, end).trim();
    if (passage) yield passage;
    start = end;
  }
}

function lastCut(text: string): number {
  for (const pattern of CUTS) {
    const cut = [...text.matchAll(pattern)].at(-1);
    if (cut && cut.index > text.length / 3) return cut.index + cut[0].length;
  }
  return text.length;
}
