import type { Adapter, Command, Restrictions } from '../core/adapter.js';
import type { Change } from '../core/changes.js';
import type {
  Commit,
  Connection,
  ConversationStorage,
  ConversationSummary,
  Signal,
  WriteResult,
} from '../core/storage.js';
import type { FilePart, Head, Message } from '../core/types.js';
import { Refusal, type Api } from './server/api.js';
import { EventStream, type StreamListener } from './server/event-stream.js';
import { Mirror } from './server/mirror.js';
import { FILE_NAME, MAX_MESSAGE_SPAN, type ServerEvent, type Welcome } from './server/protocol.js';

export interface ServerListener extends Pick<StreamListener, 'demand'> {
  /** The server's backends, as far as a page needs to know them. */
  onBackend(adapter: Adapter): void;
  /** The reason why this person may not read the conversation, or nothing once they may. */
  onAccess(refusal?: string): void;
}

/** One conversation on the server: reads come from its event stream, and writes post the changes. */
export class ServerStorage implements ConversationStorage {
  readonly runsTurns = true;

  readonly #api: Api;
  readonly #listener?: ServerListener;
  readonly #mirror = new Mirror();
  #stream?: EventStream;
  #restrictions: Restrictions = {};
  #onUpdate?: () => void;

  constructor(api: Api, listener?: ServerListener) {
    this.#api = api;
    this.#listener = listener;
  }

  async connect(id: string, _owner: string, onSignal: (signal: Signal) => void): Promise<Connection> {
    const onEvent = (event: ServerEvent): void => {
      if (event.type === 'reply') return onSignal(this.#mirror.grow(event));
      if (event.type === 'welcome') return this.#listener?.onBackend(this.#standIn(id, event));
      this.#restrictions = event.restrictions;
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
      close: () => stream.close(),
    };
  }

  /** Introduces the person anew, such as after their headers have changed. */
  reconnect(): void {
    this.#stream?.reconnect();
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
      const query = { conversation, from: start, to: Math.min(to, start + MAX_MESSAGE_SPAN) };
      const page = (await (await this.#api('messages', { query })).json()) as Message[];
      if (page.length === 0) break;
      for (const message of page) records.set(message.id, message);
    }
    // These agree with the head, while what was fetched may be ahead of it.
    for (const message of messages) records.set(message.id, message);
    return [...records.values()];
  }

  async write(conversation: string, commit: Commit): Promise<WriteResult> {
    const changes = commit.changes.filter(({ type }) => type !== 'seed' && type !== 'open').map(forPosting);
    if (changes.length === 0) return 'stored';
    this.#stream?.wake();
    try {
      const response = await this.#api('changes', { query: { conversation }, body: { changes } });
      const { revision } = (await response.json()) as { revision: number };
      // The store reads next, and has to find its changes there.
      while (this.#mirror.serverRevision < revision) await new Promise<void>((resolve) => (this.#onUpdate = resolve));
      return 'stored';
    } catch (error) {
      if (error instanceof Refusal) return { refused: error.message };
      throw error;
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

  #standIn(id: string, { model, takesCommands, bodyBytes, fileRefusals }: Welcome): Adapter {
    return {
      model,
      command: takesCommands ? (command) => this.command(id, command).then(() => undefined) : undefined,
      respond() {
        throw new Error('The server runs the turns of this conversation.');
      },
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

/** The server stamps a change itself, and reads a version's branch from its own records. */
function forPosting({ at, owner, ...change }: Change): object {
  return change.type === 'show-version' ? { ...change, branch: undefined, versionId: change.branch[0]?.id } : change;
}
