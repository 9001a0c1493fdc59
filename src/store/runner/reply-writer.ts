import type { AdapterEvent } from '../../core/adapter.js';
import type { Reply } from '../../core/changes.js';
import { MAX_REPLY_LENGTH } from '../../core/limits.js';
import { isTextual } from '../../core/parts.js';
import type { SpeakerGuard } from '../../core/speaker-guard.js';
import type { Json, Part, TextPart, ToolPart } from '../../core/types.js';

interface Speech {
  id: string;
  createGuard(): SpeakerGuard | undefined;
  guard?: SpeakerGuard;
  cutOff?: Reply['cutOff'];
  /** The white space that stood between the text and what is set aside. */
  gap?: string;
}

interface Slot {
  speech: Speech;
  /** The request of the turn that produced it, from 0. */
  step: number;
  part: Part;
  /** Whether more text of its kind still goes into this part. */
  isOpen: boolean;
  openedAt: number;
}

/** Builds the parts of one turn's messages from an adapter's events. */
export class ReplyWriter {
  readonly #speeches: Speech[] = [];
  readonly #onChange: (messageId: string, parts: readonly Part[]) => void;
  #current!: Speech;
  #slots: Slot[] = [];
  #step = 0;
  #checkpoint = 0;
  #length = 0;

  constructor(onChange: (messageId: string, parts: readonly Part[]) => void) {
    this.#onChange = onChange;
  }

  get isEmpty(): boolean {
    return this.#slots.every(({ part }) => isTextual(part) && (part.type === 'reasoning' || !/\S/.test(part.text)));
  }

  get hasOutputInStep(): boolean {
    return this.#slots.at(-1)?.step === this.#step;
  }

  get toolCalls(): ToolPart[] {
    return this.#slots.flatMap(({ part }) => (part.type === 'tool' ? part : []));
  }

  /** What each earlier request produced. */
  get steps(): Part[][] {
    return Array.from({ length: this.#step }, (_, step) => this.#partsWhere((slot) => slot.step === step));
  }

  get replies(): Reply[] {
    return this.#speeches.map((speech) => ({
      id: speech.id,
      parts: this.#partsWhere((slot) => slot.speech === speech),
      aside: speech.guard?.aside && (speech.gap ?? '') + speech.guard.aside,
      cutOff: speech.cutOff,
    }));
  }

  /** Later events go to the message `id`, which is begun if it is new. */
  switchTo(id: string, createGuard?: Speech['createGuard']): void {
    const known = this.#speeches.find((speech) => speech.id === id);
    this.#current = known ?? { id, createGuard: () => undefined };
    if (!known) this.#speeches.push(this.#current);
    if (createGuard) Object.assign(this.#current, { createGuard, guard: createGuard() });
  }

  cutOff(reason: Reply['cutOff']): void {
    this.#current.cutOff = reason;
  }

  /** Shows what the guards still hold back, and closes every part. */
  flush(): void {
    const current = this.#current;
    for (const speech of this.#speeches) {
      this.#current = speech;
      this.#append('text', speech.guard?.flush() ?? '');
    }
    this.#current = current;
    this.#slots.forEach(close);
    this.#checkpoint = this.#slots.length;
  }

  nextStep(): void {
    this.#step += 1;
  }

  take(event: AdapterEvent): void {
    const speech = this.#current;
    switch (event.type) {
      case 'text':
      case 'reasoning':
        return this.#write(event.type, event.text, event.echo);
      case 'tool':
        return this.updateTool(event);
      case 'source':
        if (this.#slots.some(({ part }) => part.type === 'source' && part.url && part.url === event.url)) return;
        return this.#add(event);
      case 'file':
        return this.#add(event);
      case 'checkpoint':
        return this.flush();
      case 'retract':
        return this.#takeBack((_, index) => index >= this.#checkpoint);
      case 'rewrite':
        this.#takeBack((slot) => slot.speech === speech && slot.part.type === 'text');
        return this.#write('text', event.text);
      case 'cut-off':
        return this.cutOff(event.reason);
    }
  }

  updateTool({ inputText, ...fields }: Pick<ToolPart, 'id'> & Partial<ToolPart>): void {
    const given = Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
    const found = this.#slots.findLast(({ part }) => part.type === 'tool' && part.id === fields.id);
    // Some backends number their calls afresh in each request.
    const isAnother = found && found.step < this.#step && fields.name && !(found.part as ToolPart).approvalId;
    const slot = isAnother ? undefined : found;
    const before = (slot?.part ?? { type: 'tool', name: '', state: 'input' }) as ToolPart;
    const part: ToolPart = { ...before, ...given };
    if (inputText) part.inputText = (before.inputText ?? '') + this.#counted(inputText);
    if (!slot) return this.#add(part);
    slot.part = part;
    this.#publish(slot.speech);
  }

  #write(type: TextPart['type'], text: string, echo?: Json): void {
    if (typeof text !== 'string') throw new TypeError(`An adapter's "${type}" event needs a string as its text.`);
    const speech = this.#current;
    const guard = type === 'text' ? speech.guard : undefined;
    this.#counted(text);
    this.#append(type, guard ? guard.push(text) : text, echo);
    if (guard?.aside === undefined || speech.gap !== undefined) return;

    const slot = this.#slots.findLast((slot) => slot.speech === speech && slot.part.type === 'text');
    const whole = slot && isTextual(slot.part) ? slot.part.text : '';
    const kept = whole.trimEnd();
    speech.gap = whole.slice(kept.length);
    if (slot) slot.part = { type, text: kept };
    this.#publish(speech);
  }

  #append(type: TextPart['type'], text: string, echo?: Json): void {
    if (!text && echo === undefined) return;
    const speech = this.#current;
    const slot = this.#slots.findLast((slot) => slot.speech === speech && slot.part.type !== 'source');
    const isOpen = echo === undefined;
    if (!slot?.isOpen || slot.part.type !== type)
      return this.#add(isOpen ? { type, text } : { type, text, echo }, isOpen);
    const joined = (slot.part as TextPart).text + text;
    slot.part = isOpen ? { type, text: joined } : { type, text: joined, echo };
    if (!isOpen) close(slot);
    this.#publish(speech);
  }

  #add(part: Part, isOpen = false): void {
    const speech = this.#current;
    if (!isTextual(part)) {
      this.#counted(JSON.stringify(part));
      // A source belongs under the text, and does not break it in two.
      if (part.type !== 'source') this.#append('text', speech.guard?.flush() ?? '');
    }
    if (part.type !== 'source') for (const slot of this.#slots) if (slot.speech === speech) close(slot);
    this.#slots.push({ speech, step: this.#step, part, isOpen, openedAt: Date.now() });
    this.#publish(speech);
  }

  #takeBack(isTaken: (slot: Slot, index: number) => boolean): void {
    const touched = new Set([this.#current, ...this.#slots.filter(isTaken).map(({ speech }) => speech)]);
    this.#slots = this.#slots.filter((slot, index) => !isTaken(slot, index));
    for (const speech of touched) {
      Object.assign(speech, { guard: speech.createGuard(), gap: undefined });
      this.#publish(speech);
    }
  }

  #counted(text: string): string {
    this.#length += text.length;
    if (this.#length <= MAX_REPLY_LENGTH) return text;
    throw new RangeError(`The reply was stopped at ${MAX_REPLY_LENGTH} characters. Set a token limit for this agent.`);
  }

  #partsWhere(test: (slot: Slot) => boolean): Part[] {
    return this.#slots.filter(test).map(({ part }) => part);
  }

  #publish(speech: Speech): void {
    this.#onChange(
      speech.id,
      this.#partsWhere((slot) => slot.speech === speech),
    );
  }
}

function close(slot: Slot): void {
  if (slot.isOpen && slot.part.type === 'reasoning') {
    slot.part = { ...slot.part, seconds: Math.round((Date.now() - slot.openedAt) / 1000) };
  }
  slot.isOpen = false;
}
