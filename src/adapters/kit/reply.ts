import { coreProblems, type AdapterEvent, type Json, type TextPart } from '../../core/index.js';
import { problems } from '../problems.js';

/** A failure that a backend reported inside a stream. Its `body` may quote a key, so it is never shown as it is. */
export class ReportedFailure extends Error {
  constructor(readonly body: unknown) {
    super();
  }
}

/** An entry of content that comes as a list. */
interface ContentEntry {
  type?: string;
  text?: unknown;
  refusal?: unknown;
  thinking?: unknown;
  image_url?: string | { url?: string };
}

/** Where a protocol's decoder puts what it reads. */
export class Reply {
  /** The protocol's terminal event came. Without it the reply fails; after it a lost connection does no harm. */
  finished = false;
  /** Nothing more can follow, so reading stops. */
  closed = false;
  isEmpty = true;
  #ready: AdapterEvent[] = [];
  /** Text that arrives in one read becomes one event, which spares everything downstream a step for each token. */
  #writing?: TextPart;

  emit(event: AdapterEvent): void {
    this.#writing = undefined;
    this.#ready.push(event);
    this.isEmpty = false;
  }

  /** Takes a string, nothing, or a list of text, thinking and pictures. Any other content fails the reply. */
  write(type: TextPart['type'], content: unknown): void {
    if (typeof content !== 'string') return this.#writeStructured(type, content);
    if (!content) return;
    if (this.#writing?.type === type) this.#writing.text += content;
    else {
      const event = { type, text: content };
      this.emit(event);
      this.#writing = event;
    }
  }

  /** A call's arguments have ended. If they are no JSON it is never run, and the model is told why. */
  closeCall(id: string, inputText: string, wasCutOff = false): void {
    let input: Json;
    try {
      // No arguments at all mean none, unless the reply was cut off before them.
      input = JSON.parse(inputText || (wasCutOff ? '' : '{}')) as Json;
    } catch {
      if (wasCutOff)
        return this.emit({ type: 'tool', id, state: 'failed', ...coreProblems.failure('tool-arguments-cut-off') });
      return this.emit({ type: 'tool', id, state: 'running', error: 'The arguments are not valid JSON.' });
    }
    this.emit({ type: 'tool', id, state: 'running', input });
  }

  /** Fails the reply with what the backend reported: its error body, or a few words. */
  fail(reported: unknown): never {
    throw new ReportedFailure(reported);
  }

  /** Hands over the events so far. */
  take(): AdapterEvent[] {
    this.#writing = undefined;
    const events = this.#ready;
    this.#ready = [];
    return events;
  }

  #writeStructured(type: TextPart['type'], content: unknown): void {
    if (content === undefined || content === null) return;
    if (typeof content === 'number') return this.write(type, String(content));
    if (Array.isArray(content)) return content.forEach((entry) => this.write(type, entry));
    const { type: kind, text, refusal, thinking, image_url: image } = content as ContentEntry;
    const url = typeof image === 'string' ? image : image?.url;
    if (url) {
      const mediaType = /^data:(image\/\w+)/.exec(url)?.[1] ?? 'image/png';
      return this.emit({ type: 'file', url, mediaType, name: mediaType.replace('/', '.') });
    }
    if (kind === 'thinking' || kind === 'reasoning') return this.write('reasoning', thinking ?? text);
    if ((text ?? refusal) !== undefined) return this.write(type, text ?? refusal);
    // A reference holds only the numbers of documents in the request.
    if (kind !== 'reference') throw problems.error('backend-content-unreadable');
  }
}
