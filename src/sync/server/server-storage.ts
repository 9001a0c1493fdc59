import type {
  Adapter,
  Change,
  Command,
  Commit,
  Connection,
  ConversationStorage,
  ConversationSummary,
  FilePart,
  Head,
  Message,
  Restrictions,
  Signal,
  WriteResult,
} from '../../core/index.js';
import { Refusal, type Api } from './api.js';
import { EventStream, type StreamListener } from './event-stream.js';
import { Leftovers, type OnReturn } from './leftovers.js';
import { Mirror } from './mirror.js';
import { Outbox } from './outbox.js';
import {
  FILE_NAME,
  MAX_MESSAGE_SPAN,
  OTHER_PERSON,
  type MessagePage,
  type ServerEvent,
  type Welcome,
} from '../../protocol/index.js';
import type { UnsentShelf } from './unsent-shelf.js';

export interface ServerListener extends Pick<StreamListener, 'demand'> {
  /** The server's backends, as far as a page needs to know them, and who it takes this person for. */
  onWelcome(adapter: Adapter, welcome: Welcome): void;
  /** The reason why this person may not read the conversation, or nothing once they may. */
  onAccess(refusal?: string): void;
  onReturn: OnReturn;
}

/** One conversation on the server: reads come from its event stream, and writes post the changes. */
export class ServerStorage implements ConversationStorage {
  readonly runsTurns = true;

  readonly #api: Api;
  readonly #listener?: ServerListener;
  readonly #mirror = new Mirror();
  readonly #outbox: Outbox;
  readonly #shelf?: UnsentShelf;
  readonly #leftovers?: Leftovers;
  #stream?: EventStream;
  #directedIds: readonly string[] = [];
  #restrictions: Restrictions = {};
  #onUpdate?: () => void;

  constructor(api: Api, listener?: ServerListener, shelf?: UnsentShelf) {
    this.#api = api;
    this.#listener = listener;
    this.#shelf = shelf;
    this.#outbox = new Outbox(shelf);
    this.#leftovers = shelf && listener && new Leftovers(api, shelf, this.#outbox, listener.onReturn);
  }

  async connect(id: string, _owner: string, onSignal: (signal: Signal) => void): Promise<Connection> {
    const onEvent = (event: ServerEvent): void => {
      if (event.type === 'reply') return onSignal(this.#mirror.grow(event));
      if (event.type === 'welcome') return this.#welcome(id, event);
      this.#restrictions = event.restrictions;
      this.#directedIds = event.directedIds;
      this.#mirror.update(event);
      this.#onUpdate?.();
      onSignal({ type: 'written' });
    };
    const stream = new EventStream(this.#api, id, {
      onEvent,
      demand: this.#listener?.demand,
      onAttempt: () => onSignal({ type: 'written' }),
    });
    this.#stream = stream;
    return {
      post: ({ type }) => void (type === 'resend' && queueMicrotask(() => this.#mirror.replies.forEach(onSignal))),
      close: () => [stream, this.#leftovers, this.#shelf].forEach((part) => part?.close()),
    };
  }

  /** Introduces the person anew, such as after their headers have changed. */
  reconnect(): void {
    this.#outbox.identify(undefined);
    this.#stream?.reconnect();
  }

  notePending(conversation: string, changes: readonly Change[]): void {
    this.#outbox.note(conversation, changes);
  }

  async readHead(): Promise<Head | undefined> {
    try {
      await this.#stream?.attempt;
      this.#listener?.onAccess();
    } catch (error) {
      // Waiting would not help, so changes go on to be refused.
      if (!(error instanceof Refusal)) throw error;
      this.#listener?.onAccess(error.message);
    }
    return this.#mirror.head;
  }

  async readMessages(conversation: string, from: number, to: number): Promise<readonly Message[]> {
    const { messages, isAll } = this.#mirror.between(from, to);
    if (isAll) return messages;
    const records = new Map<string, Message>();
    for (let start = from; start < to; start += MAX_MESSAGE_SPAN) {
      const span = { conversation, from: start, to: Math.min(to, start + MAX_MESSAGE_SPAN) };
      let skip = 0;
      for (let hasMore = true; hasMore;) {
        const page = (await (await this.#api('messages', { query: { ...span, skip } })).json()) as MessagePage;
        for (const message of page.messages) records.set(message.id, message);
        skip += page.messages.length;
        hasMore = page.hasMore;
      }
      if (skip === 0) break;
    }
    // These agree with the head, while what was fetched may be ahead of it.
    for (const message of messages) records.set(message.id, message);
    return [...records.values()];
  }

  async write(conversation: string, commit: Commit): Promise<WriteResult> {
    const bodies = this.#outbox.bodiesFor(commit.changes);
    if (bodies.length === 0) return 'stored';
    this.#stream?.wake();
    await this.#leftovers?.delivered;
    try {
      let revision = 0;
      for (const body of bodies) {
        const response = await this.#api('changes', { query: { conversation }, body });
        revision = Math.max(revision, ((await response.json()) as { revision: number }).revision);
      }
      // The store reads next, and has to find its changes there.
      while (this.#mirror.serverRevision < revision) await new Promise<void>((resolve) => (this.#onUpdate = resolve));
      return 'stored';
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.message === OTHER_PERSON) this.reconnect();
      return { refused: error.message };
    }
  }

  async list(): Promise<readonly ConversationSummary[]> {
    return (await this.#api('conversations')).json();
  }

  async removeUndoably(conversation: string): Promise<() => Promise<void>> {
    const query = { conversation };
    await this.#api('remove', { query, body: { undoable: true } });
    return async () => void (await this.#api('restore', { query, body: {} }));
  }

  async command(conversation: string, command: Command): Promise<void> {
    await this.#api('command', { query: { conversation }, body: { command } });
  }

  #welcome(id: string, welcome: Welcome): void {
    this.#outbox.identify(welcome.personId);
    this.#leftovers?.deliverFor(id, welcome.personId);
    this.#listener?.onWelcome(this.#standIn(id, welcome), welcome);
  }

  #standIn(id: string, { model, takesCommands, bodyBytes, fileRefusals }: Welcome): Adapter {
    return {
      model,
      command: takesCommands ? (command) => this.command(id, command).then(() => undefined) : undefined,
      respond() {
        throw new Error('The server runs the turns of this conversation.');
      },
      directsTurnsOf: (agent) => this.#directedIds.includes(agent.id),
      restrictions: () => this.#restrictions,
      refusesFile({ name, mediaType, url, content }: FilePart) {
        if (new Blob([content ?? url ?? '']).size > bodyBytes) {
          return `${name} is too large: the server takes ${bodyBytes} bytes at a time.`;
        }
        const type = mediaType.toLowerCase();
        const kind = content !== undefined ? 'text' : Object.hasOwn(fileRefusals, type) ? type : 'other';
        return fileRefusals[kind]?.split(FILE_NAME).join(name);
      },
    };
  }
}
