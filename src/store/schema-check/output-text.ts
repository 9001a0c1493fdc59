import type { Json } from '../../core/index.js';

function isFilled(value: Json | undefined): value is Exclude<Json, string | number | boolean | null> {
  return typeof value === 'object' && value !== null && Object.keys(value).length > 0;
}

function linesOf(value: Json | undefined): string[] {
  if (!isFilled(value)) return (value === '' || typeof value === 'object' ? '—' : String(value)).split('\n');
  return Object.entries(value).flatMap(([key, inner], index) => {
    const marker = Array.isArray(value) ? `${index + 1}. ` : '- ';
    const label = Array.isArray(value) ? '' : `**${key}:** `;
    const lines = label && isFilled(inner) ? ['', ...linesOf(inner)] : linesOf(inner);
    return lines.map((line, place) =>
      (place === 0 ? marker + label + line : ' '.repeat(marker.length) + line).trimEnd(),
    );
  });
}

/** A structured reply as people read it, in Markdown. A ballot is its choice or ranking, and then its reason. */
export function outputText(value: Json): string {
  const { reason, choice, ranking, ...rest } = (isFilled(value) ? value : {}) as Record<string, Json>;
  const isBallot = typeof reason === 'string' && !isFilled(rest) && !choice !== !ranking;
  if (!isBallot) return linesOf(value).join('\n');
  const head =
    typeof choice === 'string' ? [`**${choice.replace(/[\\`*_[<$~]/g, '\\$&')}**`] : linesOf(choice ?? ranking);
  return [...head, '', reason].join('\n').trim();
}
