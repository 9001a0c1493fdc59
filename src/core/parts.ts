import type { Message, Part, TextPart } from './types/index.js';

export function isTextual(part: Part | undefined): part is TextPart {
  return part?.type === 'text' || part?.type === 'reasoning';
}

/** A message's content in order. */
export function partsOf({ parts, reasoning, text }: Message): readonly Part[] {
  const plain: TextPart[] = [
    { type: 'reasoning', text: reasoning ?? '' },
    { type: 'text', text },
  ];
  return parts ?? plain.filter((part) => part.text);
}

export function joinParts(parts: readonly Part[], type: TextPart['type'], separator = ''): string {
  return parts.flatMap((part) => (part.type === type ? part.text : [])).join(separator);
}

/** The fields of a message that hold these parts. */
export function contentOf(parts: readonly Part[]): Pick<Message, 'text' | 'reasoning' | 'parts'> {
  const isPlain = parts.length < 2 && parts.every((part) => part.type === 'text');
  return {
    text: joinParts(parts, 'text'),
    reasoning: joinParts(parts, 'reasoning') || undefined,
    parts: isPlain ? undefined : parts,
  };
}
