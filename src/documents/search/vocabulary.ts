export interface WordForm {
  word: string;
  /** How many passages have it. */
  count: number;
}

/** A letter of Korean, Japanese or Chinese says more than one of an alphabet. A number has no other forms. */
const startOf = (word: string): string => (/\d/.test(word) ? word : word.slice(0, word >= '\u3040' ? 2 : 3));

/** Whether the two differ only in their endings, as "ship" and "shipping" do, or "цена" and "цены". */
function areForms(first: string, second: string): boolean {
  let shared = 0;
  while (shared < first.length && first[shared] === second[shared]) shared++;
  const [shortEnd = 0, longEnd = 0] = [first.length - shared, second.length - shared].sort((a, b) => a - b);
  if (shared > 3) return shortEnd <= (shared > 5 ? 3 : 1) && longEnd <= 4;
  return /^[a-z]/.test(first) ? !shortEnd && longEnd <= 1 : shortEnd <= 1 && longEnd <= 3;
}

/** The words of all passages. It stands in for a stemmer, of which each language would need its own. */
export class Vocabulary {
  readonly #forms = new Map<string, WordForm>();
  readonly #byStart = new Map<string, WordForm[]>();

  /** Takes the words of one passage. */
  add(words: readonly string[]): void {
    for (const word of new Set(words)) (this.#forms.get(word) ?? this.#enter(word)).count++;
  }

  /** The word itself among them, if a passage has it. */
  formsOf(word: string): WordForm[] {
    return this.#byStart.get(startOf(word))?.filter((form) => areForms(word, form.word)) ?? [];
  }

  #enter(word: string): WordForm {
    const form = { word, count: 0 };
    const alike = this.#byStart.get(startOf(word)) ?? [];
    alike.push(form);
    this.#byStart.set(startOf(word), alike);
    this.#forms.set(word, form);
    return form;
  }
}
