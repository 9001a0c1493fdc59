import type { Turn } from '../../core/adapter.js';
import type { Reply } from '../shared/reply.js';

/** One message on screen. It holds the neighbouring wire messages of one author, as they come around a tool call. */
interface Bubble {
  id: string;
  name: string;
  /** By wire message id. */
  texts: Map<string, string>;
}

/** Routes the messages of a run, several of which may be open at once, to their speakers. */
export class Speakers {
  readonly #reply: Reply;
  readonly #turn: Turn;
  readonly #bubbles = new Map<string, Bubble>();
  #current?: Bubble;
  #latest?: Bubble;

  constructor(reply: Reply, turn: Turn) {
    this.#reply = reply;
    this.#turn = turn;
  }

  has(messageId: string): boolean {
    return this.#bubbles.has(messageId);
  }

  open(messageId: string, author: string | undefined): void {
    if (this.has(messageId)) return;
    const name = author?.trim() || this.#turn.agent.name;
    if (this.#latest?.name !== name) this.#latest = { id: messageId, name, texts: new Map() };
    this.#bubbles.set(messageId, this.#latest);
  }

  /** Makes this wire message's speaker the one that further events belong to. */
  turnTo(messageId: string | undefined): void {
    const bubble = this.#bubbles.get(messageId ?? '');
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
    const bubble = this.#bubbles.get(messageId);
    if (!bubble || !text) return;
    if (bubble !== this.#current) this.turnTo(messageId);
    const { texts } = bubble;
    const before = texts.get(messageId);
    if (before === undefined) {
      // The last of a bubble's messages stands for it: the earlier ones hold tool calls, which are not sent again.
      if (messageId) this.#reply.emit({ type: 'backend-id', id: String(messageId) });
      if (texts.size > 0) this.#reply.write('text', '\n\n');
    }
    texts.set(messageId, (before ?? '') + text);
    this.#reply.write('text', text);
  }

  /** Brings a wire message into line with a snapshot. */
  reconcile(messageId: string, text: string): void {
    const texts = this.#bubbles.get(messageId)?.texts;
    const before = texts?.get(messageId) ?? '';
    if (text.startsWith(before)) return this.write(messageId, text.slice(before.length));
    this.turnTo(messageId);
    this.#reply.emit({ type: 'rewrite', text: [...(texts?.set(messageId, text).values() ?? [])].join('\n\n') });
  }

  /** Whether this text has been streamed already, perhaps under another id. */
  hasSaid(text: string): boolean {
    return [...this.#bubbles].some(([id, { texts }]) => texts.get(id) === text);
  }
}
