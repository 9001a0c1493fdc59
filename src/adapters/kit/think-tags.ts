import type { AdapterEvent, TextPart } from '../../core/index.js';
import { LoneClosingTag } from './lone-closing-tag.js';

const OPENING = /^\s{0,8}<(think|thinking|thought)>/;
const MAYBE_OPENING = /^\s{0,8}(<[a-z]{0,8})?$/;
const MAYBE_CLOSING = /\s*(<\/?[a-z]*)?$/;

/** The events that add nothing to a message. */
const BESIDE_THE_TEXT = new Set<AdapterEvent['type']>(['usage', 'health', 'state', 'backend-id', 'cut-off']);

/** Turns a `<think>` block at the start of a reply into reasoning, also if only its end is marked. */
export class ThinkSplitter {
  #ready: AdapterEvent[] = [];
  #place: 'start' | 'inside' | 'answer' = 'start';
  #closing = '';
  /** What could be the start of a tag. */
  #held = '';
  #skipsSpace = false;
  /** Set while the text so far could still turn out to be reasoning, with the event that would take it back. */
  #lone? = new LoneClosingTag();
  #undo: AdapterEvent = { type: 'retract' };
  #hasText = false;
  #hasTextBeforeCheckpoint = false;

  /** Takes the next events of a reply, and gives those that are ready. */
  split(events: readonly AdapterEvent[]): AdapterEvent[] {
    this.#ready = [];
    for (const event of events) {
      if (event.type === 'text' && event.echo === undefined) this.#read(this.#held + event.text);
      else this.#pass(event);
    }
    return this.#ready;
  }

  /** Gives up what was held back. */
  end(): AdapterEvent[] {
    this.#ready = [];
    this.#flush();
    this.#endsReasoning();
    return this.#ready;
  }

  #pass(event: AdapterEvent): void {
    const { type } = event;
    // The end of a text part shows what a last tag was.
    if (type === 'text') this.#endsReasoning();
    if (!BESIDE_THE_TEXT.has(type)) this.#flush();
    if (type === 'checkpoint' || type === 'retract') {
      this.#place = 'start';
      this.#lone = new LoneClosingTag();
      this.#undo = { type: 'retract' };
      this.#hasTextBeforeCheckpoint = this.#hasText;
    } else if (!BESIDE_THE_TEXT.has(type)) {
      const beginsAnew = type === 'speaker' || type === 'tool';
      if (type === 'tool') this.#endsReasoning();
      if (beginsAnew) this.#place = 'start';
      // A retraction would take this event with it, and a rewrite takes all of the message's text.
      const isAttachment = type === 'source' || type === 'file' || type === 'data';
      const canRewrite = isAttachment ? !this.#hasTextBeforeCheckpoint : beginsAnew && !this.#hasText;
      if (canRewrite) this.#undo = { type: 'rewrite', text: '' };
      else this.#lone = undefined;
    }
    this.#ready.push(event);
  }

  #read(text: string): void {
    this.#held = '';
    if (this.#place === 'start') {
      if (MAYBE_OPENING.test(text)) return void (this.#held = text);
      const opening = OPENING.exec(text);
      this.#place = opening ? 'inside' : 'answer';
      if (opening) {
        this.#closing = `</${opening[1]}>`;
        text = text.slice(opening[0].length);
        this.#skipsSpace = true;
        this.#lone = undefined;
      }
    }
    if (this.#place === 'answer') return void (this.#endsReasoning(text) || this.#say('text', text));

    const end = text.indexOf(this.#closing);
    if (end < 0) {
      this.#held = MAYBE_CLOSING.exec(text.slice(-16))?.[0] ?? '';
      return this.#say('reasoning', text.slice(0, text.length - this.#held.length));
    }
    this.#say('reasoning', text.slice(0, end).trimEnd());
    this.#beginAnswer(text.slice(end + this.#closing.length));
  }

  /** If this text, or the end of the text, shows all before it to be reasoning, says it again as that. */
  #endsReasoning(text?: string): boolean {
    const found = this.#lone?.read(text);
    if (!found) return false;
    this.#lone = undefined;
    this.#ready.push(this.#undo);
    this.#say('reasoning', found.reasoning.trim());
    this.#beginAnswer(found.answer);
    return true;
  }

  #beginAnswer(text: string): void {
    this.#place = 'answer';
    this.#skipsSpace = true;
    this.#say('text', text);
  }

  #flush(): void {
    this.#say(this.#place === 'inside' ? 'reasoning' : 'text', this.#held);
    this.#held = '';
  }

  #say(type: TextPart['type'], text: string): void {
    if (this.#skipsSpace) text = text.trimStart();
    if (!text) return;
    this.#skipsSpace = false;
    if (type === 'text') this.#hasText = true;
    this.#ready.push({ type, text });
  }
}
