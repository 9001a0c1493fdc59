import { atom, batch, type WritableAtom } from 'nanostores';
import type { Post } from '../core/index.js';
import { contained } from './contained.js';
import type { Settings } from './types/index.js';

/** What a person has written, attached and addressed. */
export type Words = Pick<Post, 'text' | 'to' | 'files'>;

const NO_WORDS: Words = { text: '' };

export function hasWords({ text, files }: Words): boolean {
  return !!text || !!files?.length;
}

/** Both in one, and at least as private as each. Whispers with no addressee in common cannot be sent until they get one. */
function joined(earlier: Words, later: Words): Words {
  const files = [...(earlier.files ?? []), ...(later.files ?? [])];
  const both = earlier.to && later.to && hasWords(later) && earlier.to.filter((id) => later.to?.includes(id));
  return {
    text: [earlier.text, later.text].filter(Boolean).join('\n\n'),
    to: hasWords(earlier) ? both || (earlier.to ?? later.to) : (later.to ?? earlier.to),
    files: files.length > 0 ? files : undefined,
  };
}

/** The person's draft, as one value behind `$draft` and the settings `draftTo` and `draftFiles`. */
export class Composer {
  readonly $text = atom('');
  /** Called whenever `draft` or `sending` has changed. */
  readonly watchers = new Set<() => void>();

  readonly #$settings: WritableAtom<Settings>;
  #draft = NO_WORDS;
  readonly #sending = new Map<string, Words>();

  constructor($settings: WritableAtom<Settings>) {
    this.#$settings = $settings;
  }

  get draft(): Words {
    return this.#draft;
  }

  /** Words that have left the composer and are not stored as a message yet, by the id of the change that posts them. */
  get sending(): ReadonlyMap<string, Words> {
    return this.#sending;
  }

  edit(changed: Partial<Words>): void {
    this.#show({ ...this.#draft, ...changed });
  }

  /** Whispering ends too. */
  empty(): void {
    this.#show(NO_WORDS);
  }

  /** The one way in which words come back: in front of whatever has been typed since. */
  putBack(words: Words): void {
    this.#show(joined(words, this.#draft));
  }

  /** Gives the draft for sending. The addressees stay, so that a follow-up is as private. */
  take(changeId: string): Words {
    const words = this.#draft;
    if (words.text.trim() || words.files?.length) this.#sending.set(changeId, words);
    this.#show({ text: '', to: words.to });
    return words;
  }

  /** The words that were taken for this change have been refused. */
  takeBack(changeId: string): void {
    const words = this.#sending.get(changeId);
    this.#sending.delete(changeId);
    if (words) this.putBack(words);
  }

  /** The words that were taken for this change are kept elsewhere now. */
  letGo(changeId: string): void {
    if (this.#sending.delete(changeId)) this.#tellWatchers();
  }

  #show(draft: Words): void {
    this.#draft = draft;
    const settings = this.#$settings.get();
    const { text, to: draftTo, files: draftFiles } = draft;
    contained(() =>
      batch(() => {
        this.$text.set(text);
        if (draftTo !== settings.draftTo || draftFiles !== settings.draftFiles)
          this.#$settings.set({ ...settings, draftTo, draftFiles });
      }),
    );
    this.#tellWatchers();
  }

  #tellWatchers(): void {
    for (const watcher of this.watchers) watcher();
  }
}
