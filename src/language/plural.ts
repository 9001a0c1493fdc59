/** The two English wordings of a text with a `{count}`. */
export interface Counted {
  one: string;
  other: string;
}

export function plural({ one, other }: Counted, count: number): string {
  return count === 1 ? one : other;
}
