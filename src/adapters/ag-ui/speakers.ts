import type { Turn } from '../../core/index.js';
import type { Reply } from '../kit/index.js';

/** One message on screen. It holds the neighbouring wire messages of one author, as they come around a tool call. */
interface Bubble {
  id: string;
  name: string;
  /** Those that have text, in the order in which they got it. */
  written: WireMessage[];
}

interface WireMessage {
  id: string;
  bubble: Bubble;
  text?: string;
}

/** Routes the messages of a run, several of which may be open at once, to their speakers. */
export class Speakers {
  readonly #reply: Reply;
  readonly #turn: Turn;
  readonly #messages = new Map<string, WireMessage>();
  #current?: Bubble;
  #latest?: Bubble;
  /** Most tokens are for the same message as the one before, and comparing an id costs less than hashing it. */
  #lastFound?: WireMessage;

  constructor(reply: Reply, turn: Turn) {
    this.#reply = reply;
    this.#turn = turn;
  }

  get isSilent(): boolean {
    return !this.#current;
  }

  has(messageId: string): boolean {
    return !!this.#find(messageId);
  }

  open(messageId: string, author: string | undefined): void {
    if (this.has(messageId)) return;
    const name = author?.trim() || this.#turn.agent.name;
    if (this.#latest?.name !== name) this.#latest = { id: messageId, name, written: [] };
    this.#messages.set(messageId, { id: messageId, bubble: this.#latest, text: undefined });
  }

  /** Makes this wire message's speaker the one that further events belong to. */
  turnTo(messageId: string | undefined): void {
    const bubble = this.#find(messageId ?? '')?.bubble;
    if (!bubble || bubble === this.#current) return;
    const { id, name } = this.#turn.agent;
    const isOwnOpening = !this.#current && bubble.name === name;
    this.#current = bubble;
    if (isOwnOpening) return void (bubble.id = this.#turn.id);
    this.#reply.emit({
      type: 'speaker',
      id: bubble.id,
      name: bubble.name,
      agentId: bubble.name === name ? id : undefined,
    });
  }

  write(messageId: string, text: string): void {
    const message = this.#find(messageId);
    if (!message || !text) return;
    const { bubble } = message;
    if (bubble !== this.#current) this.turnTo(messageId);
    if (message.text === undefined) {
      // The last of a bubble's messages stands for it: the earlier ones hold tool calls, which are not sent again.
      if (messageId) this.#reply.emit({ type: 'backend-id', id: String(messageId) });
      if (bubble.written.push(message) > 1) this.#reply.write('text', '\n\n');
    }
    message.text = (message.text ?? '') + text;
    this.#reply.write('text', text);
  }

  /** Brings a wire message into line with a snapshot. */
  reconcile(messageId: string, text: string): void {
    const message = this.#find(messageId);
    const before = message?.text ?? '';
    if (!message || text.startsWith(before)) return this.write(messageId, text.slice(before.length));
    this.turnTo(messageId);
    message.text = text;
    this.#reply.emit({ type: 'rewrite', text: message.bubble.written.map((each) => each.text).join('\n\n') });
  }

  /** Whether this text has been streamed already, perhaps under another id. */
  hasSaid(text: string): boolean {
    return [...this.#messages.values()].some((message) => message.text === text);
  }

  #find(messageId: string): WireMessage | undefined {
    if (this.#lastFound?.id !== messageId) this.#lastFound = this.#messages.get(messageId);
    return this.#lastFound;
  }
}
