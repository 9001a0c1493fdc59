/** Tells whom a reply asks to speak, as against whom it thanks or cites. */
import { mentionedIds, withoutCode } from '../mentions.js';
import type { Agent } from '../types/index.js';

/** A handover comes near the end. */
const MAX_LENGTH = 20_000;
const QUOTATION = /^ *>.*$/gm;
/** A stop after a short title, as in "Dr. Lee", ends no sentence. */
const SENTENCE_END = /(?<=[!?]|(?<!\b(?:Dr|Mr|Mrs|Ms|Prof|St))\.)\s+|(?<=[。！？])|\n/;
/** Where a name may stand that is spoken to: "Cy, …", "So, Cy, …", "And Cy: …", "…, Cy?" or "… hear from Cy." */
const BEFORE_ADDRESS = /\b(?:hear from|over to) @?|^[\s-]*(?:(?:and|but|so|now|hey) )?@?|[,，、;—–]\s?@?/gi;
const AFTER_ADDRESS = /^(?:[,，、:.!?！？。]| ?[—–]|$)/;
/** Where a name may stand whose view a question is after: "What does Cy think?" or "How about Cy?" */
const BEFORE_SUBJECT = /\b(?:does|would|could|can|will|might|(?:what|how) about) /gi;
const NOT_POSSESSIVE = /^(?!['’]s)/;
const THANKS = /\b(?:thank|(?:good|great|fair|excellent) point|well (?:said|put)|I agree|you(?:'re|’re| are) right)/i;
/** What follows the name of someone who is spoken about. */
const NOT_CITED = /^(?!['’]s| (?:\w+[^e\W]ed|agreed|said|says|is|was|has|had|made|makes|wrote|thinks|brought)\b)/;

const withoutEmphasis = (text: string): string =>
  text.replace(/\*+|(?<![\p{L}\p{N}_])_+|(?<!_)_+(?![\p{L}\p{N}_])|\\(?=_)/gu, '');

function candidatesIn(sentence: string, agents: readonly Agent[]): { id: string; weight: number }[] {
  const isQuestion = /[?？]/.test(sentence);
  if (!isQuestion && THANKS.test(sentence) && !/\b(?:over to|please)\b/i.test(sentence)) return [];
  const mentioned = mentionedIds(sentence, agents, NOT_CITED);
  const spokenTo = mentionedIds(sentence.replaceAll('@', '').replace(BEFORE_ADDRESS, '$& @'), agents, AFTER_ADDRESS);
  const askedAbout = isQuestion
    ? mentionedIds(sentence.replaceAll('@', '').replace(BEFORE_SUBJECT, ' @'), agents, NOT_POSSESSIVE)
    : [];
  return [
    ...askedAbout.map((id) => ({ id, weight: 2 })),
    ...mentioned.map((id) => ({ id, weight: isQuestion ? 3 : 2 })),
    ...spokenTo.map((id) => ({ id, weight: (isQuestion ? 4 : 1) + (mentioned.includes(id) ? 1 : 0) })),
  ];
}

/** A question counts for more than a statement, and among equals the last one counts. */
export function askedIn(text: string, agents: readonly Agent[]): string | undefined {
  const prose = withoutEmphasis(withoutCode(text).slice(-MAX_LENGTH).replace(QUOTATION, ''));
  const candidates = prose.split(SENTENCE_END).flatMap((sentence) => candidatesIn(sentence, agents));
  return candidates.toSorted((first, second) => first.weight - second.weight).at(-1)?.id;
}
