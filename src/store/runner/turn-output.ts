import {
  MAX_REPLY_LENGTH,
  outputSchemaOf,
  partsOf,
  resultIn,
  SpeakerGuard,
  withCallsEnded,
  type AdapterEvent,
  type DataPart,
  type Health,
  type Part,
  type SourcePart,
  type Tool,
  type ToolPart,
} from '../../core/index.js';
import { createDataPart } from '../part-kinds.js';
import { problems } from './problems.js';
import { isSameSource } from './quoting.js';
import { admitSpeaker, type SpeakerEvent } from './speakers.js';
import { Speech } from './speech.js';
import type { Supplies } from './supplies.js';
import type { TurnContext } from './turn-context.js';

/** How many parts each message had at some moment. */
type Mark = ReadonlyMap<Speech, number>;

export type CallUpdate = Pick<ToolPart, 'id'> & Partial<ToolPart>;

/** What a turn has written so far, built from the adapter's events. */
export class TurnOutput {
  /** One for each speaker that the backend names, or just one. */
  readonly speeches: Speech[] = [];
  /** The one that events go to. */
  speech: Speech;
  /** The backend's score. */
  health?: Health;
  /** The characters received so far. */
  length = 0;

  readonly #context: TurnContext;
  /** Where each request of the turn began. */
  readonly #stepMarks: Mark[] = [new Map()];
  readonly #speechesByKey = new Map<string, Speech>();
  #tools: readonly Tool[] = [];
  #checkpoint: Mark = new Map();
  #hasSpeaker = false;
  #isAnnounced = false;

  constructor(context: TurnContext) {
    this.#context = context;
    this.speech = this.#beginSpeech(context.message.id, context.agent.name);
    this.#speechesByKey.set(context.id, this.speech);
    this.#resume(partsOf(context.message));
  }

  /** What each earlier request produced. */
  get steps(): Part[][] {
    return this.#stepMarks
      .slice(1)
      .map((end, step) =>
        [...end].flatMap(([speech, length]) => speech.parts.slice(this.#stepMarks[step]?.get(speech), length)),
      );
  }

  get calls(): ToolPart[] {
    return this.speeches.flatMap(({ parts }) => parts.filter((part) => part.type === 'tool'));
  }

  get sources(): SourcePart[] {
    return this.speech.parts.filter((part) => part.type === 'source');
  }

  /** Takes the tools that calls may name, and lists the sources of what is quoted. */
  begin({ tools, quotes }: Supplies): void {
    this.#tools = tools;
    for (const { source } of quotes) if (source) this.cite(source);
    this.#checkpoint = this.#mark();
  }

  /** Lists a source, unless it is listed, and gives its number. */
  cite({ url, title }: Omit<SourcePart, 'type'>): number {
    const source: SourcePart = {
      type: 'source',
      ...(url && { url: String(url) }),
      ...(title && { title: String(title) }),
    };
    const number = this.sources.findIndex((listed) => isSameSource(listed, source)) + 1;
    if (!number) this.#add(source);
    return number || this.sources.length;
  }

  take(event: AdapterEvent): void {
    const { speech } = this;
    switch (event.type) {
      case 'text':
      case 'reasoning':
        return speech.write(event.type, this.#counted(event.text), event.echo);
      case 'tool':
        return this.updateCall(event);
      case 'source':
        return void this.cite(event);
      case 'file':
        return this.#add(event);
      case 'data':
        return this.#putData(createDataPart(event));
      case 'checkpoint':
        this.#checkpoint = this.#mark();
        return;
      case 'retract':
        for (const each of this.speeches) each.restart(each.parts.slice(0, this.#checkpoint.get(each) ?? 0));
        return;
      case 'rewrite': {
        const earlier = this.#stepStart(speech);
        speech.restart(speech.parts.filter(({ type }, index) => type !== 'text' || index < earlier));
        return speech.write('text', this.#counted(event.text));
      }
      case 'backend-id':
        speech.facts.backendId = this.#counted(event.id);
        return;
      case 'cut-off':
        speech.facts.cutOff = event.reason;
        return;
      case 'health':
        if (Number.isFinite(event.score)) this.health = { score: Math.max(0, Math.min(100, event.score)) };
        return;
      case 'speaker':
        return this.#changeSpeaker(event);
      default:
        if (!event.type) throw new TypeError('An adapter must yield events, such as { type: "text", text: "Hello" }.');
    }
  }

  updateCall({ inputText, ...fields }: CallUpdate): void {
    const { speech, index } = this.#find((part) => part.type === 'tool' && part.id === fields.id);
    const found = speech.parts[index] as ToolPart | undefined;
    // Some backends number their calls afresh in each request.
    const isAnother = index < this.#stepStart(speech) && fields.name && !found?.approvalId;
    const before = isAnother ? undefined : found;

    const given = Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
    const part: ToolPart = { type: 'tool', id: fields.id, name: '', state: 'input', ...before, ...given };
    if (!before && this.#stepMarks.length > 1) part.step = this.#stepMarks.length - 1;
    const { label, private: isPrivate } = this.#tools.find(({ name }) => name === part.name) ?? {};
    Object.assign(part, label && { label }, isPrivate && { private: true });
    if (part.state !== 'approval') delete part.form;
    if (inputText) part.inputText = (before?.inputText ?? '') + this.#counted(inputText);
    if (before) speech.set(speech.parts.with(index, part));
    else this.#add(part);
  }

  /** Shows what is still held back. */
  flush(): void {
    for (const speech of this.speeches) speech.flush();
  }

  /** What comes after this is another request's. */
  endStep(): void {
    this.#checkpoint = this.#mark();
    this.#stepMarks.push(this.#checkpoint);
  }

  end(): void {
    this.flush();
    for (const speech of this.speeches) speech.parts = withCallsEnded(speech.parts);
  }

  /** Goes on from what a retry kept. Each earlier request ended with its last call. */
  #resume(parts: readonly Part[]): void {
    this.speech.parts = parts;
    const ends = new Map(
      parts.flatMap((part, index) => (part.type === 'tool' ? [[part.step, index + 1] as const] : [])),
    );
    for (const end of ends.values()) {
      this.#checkpoint = new Map([[this.speech, end]]);
      this.#stepMarks.push(this.#checkpoint);
    }
  }

  #beginSpeech(messageId: string, name: string): Speech {
    const { conversation, agent, message, id: turnId } = this.#context;
    const { trimImpersonation = true, userName = 'User' } = conversation.settings;
    // A result is nobody, and a reply may well have a line that starts with "Decision:".
    const writers = conversation.state.thread.slice(-20).filter((other) => !resultIn(other));
    const others = [{ name: userName }, ...writers, ...conversation.head.agents];
    const trims = trimImpersonation && !message.summary && !outputSchemaOf(message, agent);
    const createGuard = (): SpeakerGuard | undefined => (trims ? new SpeakerGuard(name, others) : undefined);

    const speech = new Speech(messageId, createGuard, (parts, growth) => {
      if (this.#context.isOver) return;
      conversation.live.write(messageId, parts, growth);
      if (this.#isAnnounced) return;
      this.#isAnnounced = true;
      conversation.announcer.announce({ agentId: agent.id, turnId, status: 'streaming' });
    });
    this.speeches.push(speech);
    return speech;
  }

  #changeSpeaker(event: SpeakerEvent): void {
    const resumed = event.id === undefined ? undefined : this.#speechesByKey.get(event.id);
    if (resumed) return void (this.speech = resumed);

    const reuse = !this.#hasSpeaker && this.speech.isEmpty;
    const { messageId, name } = admitSpeaker(this.#context, event, reuse);
    // Reasoning may come before the first speaker is named.
    const carried = reuse ? this.speeches.pop() : undefined;
    carried?.flush();
    if (reuse) this.#speechesByKey.delete(this.#context.id);
    this.speech = this.#beginSpeech(messageId, name);
    this.speech.parts = carried?.parts ?? [];
    this.#hasSpeaker = true;
    if (event.id !== undefined) this.#speechesByKey.set(event.id, this.speech);
  }

  /** Passes on what the backend sent, as long as the reply stays within its limit. */
  #counted(text: string): string {
    if (typeof text !== 'string') throw new TypeError('A text event needs a string.');
    this.length += text.length;
    if (this.length > MAX_REPLY_LENGTH) throw problems.error('reply-too-long', { count: MAX_REPLY_LENGTH });
    return text;
  }

  #add(part: Part): void {
    const { speech } = this;
    this.#counted(JSON.stringify(part));
    // A source belongs under the text, and does not break it in two.
    if (part.type !== 'source') speech.flush();
    speech.set([...speech.parts, part]);
  }

  #putData(data: DataPart): void {
    const { speech, index } = this.#find((part) => part.type === 'data' && 'id' in data && part.id === data.id);
    if (index < 0) return this.#add(data);
    // A part that is updated many times counts once.
    this.length -= JSON.stringify(speech.parts[index]).length;
    this.#counted(JSON.stringify(data));
    speech.set(speech.parts.with(index, data));
  }

  /** The last such part of the turn. Without one, `index` is -1. */
  #find(matches: (part: Part) => boolean): { speech: Speech; index: number } {
    const speech = this.speeches.findLast(({ parts }) => parts.some(matches)) ?? this.speech;
    return { speech, index: speech.parts.findLastIndex(matches) };
  }

  #stepStart(speech: Speech): number {
    return this.#stepMarks.at(-1)?.get(speech) ?? 0;
  }

  #mark(): Mark {
    this.flush();
    return new Map(this.speeches.map((speech) => [speech, speech.parts.length]));
  }
}
