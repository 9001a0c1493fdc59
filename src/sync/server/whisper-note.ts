import { notesUnder, readNote, writeNote } from '../../storage/indexed-db/index.js';
import type { Conversation } from '../../store/index.js';

const KIND = 'whispering';

/**
 * Keeps whom the composer whispers to, where no draft is stored. A server's thread outlasts a reload all the same, so
 * the follow-up to a whisper would otherwise go to everyone.
 */
export class WhisperNote {
  readonly #conversation: Conversation;
  readonly #endpoint: string;
  #unlisten?: () => void;

  constructor(conversation: Conversation, endpoint: string) {
    this.#conversation = conversation;
    this.#endpoint = endpoint;
  }

  /** Goes on whispering where this person left it on, and notes their changes from now on. */
  keepFor(personId: string): void {
    const { id, composer, $settings } = this.#conversation;
    const place = [KIND, this.#endpoint, id, personId];
    const noted = readNote(place);
    const note = (): void => writeNote(place, composer.draft.to?.map(encodeURIComponent).join());
    this.leave();
    if (composer.draft.to) note();
    else if (noted !== undefined) composer.edit({ to: noted.split(',').filter(Boolean).map(decodeURIComponent) });
    this.#unlisten = $settings.listen(({ draftTo }, before) => draftTo === before?.draftTo || note());
  }

  /** The note stays as it is, whatever becomes of the composer. */
  leave(): void {
    this.#unlisten?.();
    this.#unlisten = undefined;
  }
}

export function eraseWhisperNotes(): void {
  for (const place of notesUnder(KIND)) writeNote(place);
}
