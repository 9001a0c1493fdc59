import {
  isTextual,
  type Growth,
  type Json,
  type Part,
  type SpeakerGuard,
  type TextPart,
  type Written,
} from '../../core/index.js';

type OnChange = (parts: readonly Part[], growth?: Growth) => void;

/** One message of a turn, while it is being written. */
export class Speech {
  parts: readonly Part[] = [];
  /** What the backend has said about the message. */
  readonly facts: Pick<Written, 'cutOff' | 'backendId'> = {};

  readonly #createGuard: () => SpeakerGuard | undefined;
  readonly #onChange: OnChange;
  #guard?: SpeakerGuard;
  /** The white space that stood between the text and what is set aside. */
  #gap?: string;
  /** The place of the part that more text of its kind goes into, or -1. */
  #open = -1;
  #openedAt = 0;

  constructor(
    readonly id: string,
    createGuard: () => SpeakerGuard | undefined,
    onChange: OnChange,
  ) {
    this.#createGuard = createGuard;
    this.#onChange = onChange;
    this.#guard = createGuard();
  }

  get written(): Written {
    const { id, parts, facts } = this;
    return { id, parts, ...facts, aside: this.#guard?.aside && this.#gap + this.#guard.aside };
  }

  get isEmpty(): boolean {
    return this.parts.every(
      (part) => part.type === 'source' || part.type === 'reasoning' || (isTextual(part) && !/\S/.test(part.text)),
    );
  }

  write(type: TextPart['type'], text: string, echo?: Json): void {
    const guard = type === 'text' ? this.#guard : undefined;
    this.#append(type, guard ? guard.push(text) : text, echo);
    if (guard) this.#trimBeforeAside();
  }

  /** Shows what the guard still holds back. Text after this starts a new part. */
  flush(): void {
    this.#append('text', this.#guard?.flush() ?? '');
    this.#trimBeforeAside();
    this.#close();
  }

  set(parts: readonly Part[], growth?: Growth): void {
    this.parts = parts;
    this.#onChange(parts, growth);
  }

  /** Goes on from these parts as if nothing else had been written. */
  restart(parts: readonly Part[]): void {
    this.#open = -1;
    this.#gap = undefined;
    this.#guard = this.#createGuard();
    this.set(parts);
  }

  get #openPart(): TextPart | undefined {
    return this.parts[this.#open] as TextPart | undefined;
  }

  #trimBeforeAside(): void {
    if (this.#guard?.aside === undefined || this.#gap !== undefined) return;
    const whole = this.#openPart?.type === 'text' ? this.#openPart.text : '';
    this.#gap = whole.slice(whole.trimEnd().length);
    if (this.#gap) this.set(this.parts.with(this.#open, { type: 'text', text: whole.trimEnd() }));
  }

  #append(type: TextPart['type'], text: string, echo?: Json): void {
    if (!text && echo === undefined) return;
    if (this.#openPart?.type !== type) {
      this.#close();
      this.#open = this.parts.length;
      this.#openedAt = Date.now();
    }
    const grown = this.parts.toSpliced(this.#open, 1, { type, text: (this.#openPart?.text ?? '') + text });
    this.set(grown, { from: this.parts, to: grown, text });
    if (echo !== undefined) this.#close({ echo });
  }

  #close(extra?: Partial<TextPart>): void {
    const part = this.#openPart;
    const timing = part?.type === 'reasoning' && { seconds: Math.round((Date.now() - this.#openedAt) / 1000) };
    if (part && (timing || extra)) this.set(this.parts.with(this.#open, { ...part, ...timing, ...extra }));
    this.#open = -1;
  }
}
