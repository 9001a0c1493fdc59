import {
  deltaBetween,
  findMessage,
  idsOf,
  isHiddenFrom,
  PAGE_SIZE,
  type Message,
  type Part,
  type ReplyDelta,
  type State,
  type WriteSummary,
} from '../../core/index.js';
import type { Conversation } from '../../store/index.js';
import { encodeEvent, type Reader } from './reader.js';
import { shownHead } from './shown-head.js';
import { shownMessage, shownParts, type Viewer } from './shown-messages.js';

interface FollowedReply {
  message: Message;
  sent: readonly Part[];
  unlisten(): void;
}

/** Tells a conversation's readers what has been committed, and passes them the tokens of its replies. */
export class Broadcast {
  readonly readers = new Map<Reader, Viewer>();

  readonly #conversation: Conversation;
  /** What a conversation looks like until something is stored. */
  readonly #blank: State;
  /** By turn and message, since a retry keeps the message's id. */
  readonly #replies = new Map<string, FollowedReply>();
  #seen: State;
  /** The least depth written since the last update. */
  #from = Infinity;

  constructor(conversation: Conversation, blank: State) {
    this.#conversation = conversation;
    this.#seen = this.#blank = blank;
    conversation.watchers.add(() => this.#notice());
  }

  /** A new reader gets the state and the replies so far in one step, so that no token is missed or doubled. */
  add(reader: Reader, viewer: Viewer): void {
    this.readers.set(reader, viewer);
    this.#sendUpdate(reader, viewer, 0, this.#seen.head.writes);
    for (const { message, sent } of this.#replies.values()) {
      if (sent.length === 0 || isHiddenFrom(viewer, message)) continue;
      reader.send(encodeReply(message, deltaBetween([], sent), viewer));
    }
  }

  #notice(): void {
    const { confirmed } = this.#conversation.ledger;
    const before = this.#seen.head;
    this.#seen = confirmed.head.revision > 0 ? confirmed : this.#blank;
    const { head } = this.#seen;
    if (head === before) return;

    const writes = head.writes.filter(({ revision }) => revision > before.revision);
    const isTraceable = writes.length === head.revision - before.revision;
    const depths = isTraceable ? writes.map(({ from = Infinity }) => from) : [0];
    this.#from = Math.min(this.#from, before.length, head.length, ...depths);
    // A write with no id is only a reply being saved as it grows, and the readers have its tokens.
    if (isTraceable && head.changeIds.at(-1) === before.changeIds.at(-1)) return;
    for (const [reader, viewer] of this.readers) this.#sendUpdate(reader, viewer, this.#from, writes);
    this.#from = Infinity;
    this.#followReplies();
  }

  #sendUpdate(reader: Reader, viewer: Viewer, from: number, writes: readonly WriteSummary[]): void {
    const { head, thread } = this.#seen;
    const count = Math.min(head.length - from, PAGE_SIZE, thread.length);
    const update = encodeEvent({
      type: 'update',
      head: shownHead({ ...head, writes }, viewer),
      from,
      messages: thread.slice(thread.length - count).map((message) => shownMessage(message, viewer)),
      restrictions: this.#conversation.surroundings.restrictions,
      directedIds: idsOf(head.agents.filter((agent) => this.#conversation.adapterFor(agent)?.directsTurns)),
    });
    reader.send(update);
  }

  #followReplies(): void {
    const turns = this.#seen.head.job?.turns ?? [];
    const running = new Map(turns.flatMap(({ id, messageIds }) => messageIds.map((it) => [`${id} ${it}`, it])));
    for (const [key, reply] of this.#replies) {
      if (running.delete(key)) continue;
      reply.unlisten();
      this.#replies.delete(key);
    }
    for (const [key, messageId] of running) {
      const message = findMessage(this.#seen, messageId);
      if (!message) continue;
      const $parts = this.#conversation.live.atomOf(messageId);
      const reply = { message, sent: [], unlisten: $parts.listen((parts) => this.#sendTokens(reply, parts)) };
      this.#replies.set(key, reply);
      if ($parts.get().length > 0) this.#sendTokens(reply, $parts.get());
    }
  }

  #sendTokens(reply: FollowedReply, parts: readonly Part[]): void {
    const { message, sent } = reply;
    reply.sent = parts;
    const delta = deltaBetween(sent, parts, this.#conversation.live.growth);
    const isSameForAll = !delta.parts.some((part) => part.type === 'tool' && part.form);
    let event: string | undefined;
    for (const [reader, viewer] of this.readers) {
      if (isHiddenFrom(viewer, message)) continue;
      if (!event || !isSameForAll) event = encodeReply(message, delta, viewer);
      reader.send(event);
    }
  }
}

function encodeReply({ id }: Message, delta: ReplyDelta, viewer: Viewer): string {
  return encodeEvent({ type: 'reply', messageId: id, ...delta, parts: shownParts(delta.parts, viewer) });
}
