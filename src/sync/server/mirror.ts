import {
  applyDelta,
  PAGE_SIZE,
  type AgentUpdateEvent,
  type Head,
  type Message,
  type Part,
  type Signal,
} from '../../core/index.js';
import type { Update } from '../../protocol/index.js';

type ReplySignal = Extract<Signal, { type: 'reply' }>;

const KEPT_WRITES = 64;

/** What the event stream has said of a conversation, in the form in which a store reads it. */
export class Mirror {
  /** Its revision counts updates, since the server does not pass on every write. */
  head?: Head;
  serverRevision = 0;
  #tail: readonly Message[] = [];
  readonly #replies = new Map<string, { turnId?: string; parts: readonly Part[] }>();

  update({ head, from, messages }: Update): void {
    const kept = this.#tail.filter(({ depth }) => depth < from);
    const isJoined = (kept.at(-1)?.depth ?? NaN) + 1 === (messages[0]?.depth ?? head.length);
    this.#tail = (isJoined ? [...kept, ...messages] : messages).slice(-2 * PAGE_SIZE);

    const unheard = this.head ? head.writes.filter(({ revision }) => revision > this.serverRevision) : [];
    const revision = (this.head?.revision ?? 0) + 1;
    const write = { revision, from, events: unheard.flatMap(({ events = [] }) => events.flatMap(withStreaming)) };
    this.head = { ...head, revision, writes: [...(this.head?.writes ?? []), write].slice(-KEPT_WRITES) };
    this.serverRevision = head.revision;

    for (const [id, { turnId }] of this.#replies) if (this.#turnOf(id) !== turnId) this.#replies.delete(id);
  }

  /** Gives the whole reply so far, so that a store which was busy misses nothing. */
  grow(signal: ReplySignal): ReplySignal {
    const { messageId } = signal;
    const parts = applyDelta(this.#replies.get(messageId)?.parts ?? [], signal);
    if (!parts) throw new Error('A piece of a reply went missing.');
    this.#replies.set(messageId, { turnId: this.#turnOf(messageId), parts });
    return wholeReply(messageId, parts);
  }

  get replies(): ReplySignal[] {
    return [...this.#replies].map(([messageId, { parts }]) => wholeReply(messageId, parts));
  }

  /** The messages between two depths that it has, and whether no branch has any more there. */
  between(from: number, to: number): { messages: Message[]; isAll: boolean } {
    const length = this.head?.length ?? 0;
    const messages = this.#tail.filter(({ depth }) => depth >= from && depth < to);
    const isCovered = !!this.head && from >= (this.#tail[0]?.depth ?? length);
    return { messages, isAll: isCovered && messages.every(({ versions }) => !versions) };
  }

  #turnOf(messageId: string): string | undefined {
    return this.head?.job?.turns.find(({ messageIds }) => messageIds.includes(messageId))?.id;
  }
}

/** A short reply may be over before the store has read that it began. The store announces each event once. */
function withStreaming(event: AgentUpdateEvent): AgentUpdateEvent[] {
  return event.status === 'complete' ? [{ ...event, status: 'streaming' }, event] : [event];
}

function wholeReply(messageId: string, parts: readonly Part[]): ReplySignal {
  return { type: 'reply', messageId, index: 0, offset: 0, parts };
}
