import type { Connection, ConversationStorage, Message, Signal, StoredValue } from '../../core/index.js';
import type { Authority, Conversation, OwnTurns } from '../../store/index.js';
import { DraftKeeper } from '../drafts/draft-keeper.js';
import { inTime } from '../in-time.js';
import { SAVE_MS, SERVER_SAVE_MS } from '../reply-lag.js';
import { guardStorage } from './guard.js';
import { watchPresence } from './presence.js';
import { shareReplies, type ReplySharing } from './reply-sharing.js';
import { StorageSync } from './storage-sync.js';

/** Confirms a change once a storage has the records that it leads to, and follows the other stores on those records. */
export class RecordsAuthority implements Authority {
  readonly runsTurns = false;

  readonly #conversation: Conversation;
  readonly #isRequired: boolean;
  readonly #records: ConversationStorage;
  readonly #sync: StorageSync;
  readonly #drafts: DraftKeeper;
  #connection?: Connection;
  #sharing?: ReplySharing;
  #isRemoved = false;

  /** With `isRequired`, a change waits for a failing storage, instead of going on without it. */
  constructor(conversation: Conversation, storage: ConversationStorage, isRequired = false) {
    const { id, owner, ledger } = conversation;
    this.#conversation = conversation;
    this.#isRequired = isRequired;
    const guarded = guardStorage(storage, {
      report: (kind, failure) => conversation.notices.report(kind, failure),
      onRescued: () => {
        this.#post({ type: 'written' });
        this.#sync.catchUp();
      },
    });
    this.#records = {
      readHead: () =>
        inTime(async () => {
          // Connecting comes first, so that no write is missed and no claim is made by a store that looks gone.
          this.#connection ??= await storage.connect?.(id, owner, (signal) => this.#receive(signal));
          return guarded.readHead(id);
        }),
      readMessages: (_, from, to) =>
        inTime(() => guarded.readMessages(id, from, to), Math.min(to, ledger.confirmed.head.length) - from),
      readFile: storage.readFile?.bind(storage),
      write: (_, commit) => inTime(() => guarded.write(id, commit), commit.messages.length),
    };
    this.#sync = new StorageSync(conversation, this.#records, isRequired, () => this.#post({ type: 'written' }));
    this.#drafts = new DraftKeeper(conversation, guarded, () => this.#post({ type: 'drafted' }));
  }

  async open(turns: OwnTurns): Promise<void> {
    const conversation = this.#conversation;
    const saveMs = this.#isRequired ? SERVER_SAVE_MS : SAVE_MS;
    this.#sharing = shareReplies(conversation, turns, saveMs, (signal) => this.#post(signal));
    watchPresence(
      conversation,
      turns,
      () => this.#connection,
      () => this.#sync.catchUp(),
    );
    this.#sync.catchUp();
    // Only the thread can tell whether words that were being sent have become a message.
    await conversation.ledger.queue.drained();
    await this.#drafts.restore();
  }

  submit(): void {
    this.#sync.requestFlush();
  }

  readMessages(from: number, to: number): Promise<readonly Message[]> {
    return this.#records.readMessages(this.#conversation.id, from, to);
  }

  readFile(value: StoredValue): Promise<string> | undefined {
    return this.#records.readFile?.(this.#conversation.id, value);
  }

  async close(): Promise<void> {
    this.#sharing?.close();
    this.#sync.tryNow();
    await this.#conversation.ledger.queue.drained();
    await this.#drafts.close();
    this.#connection?.close();
  }

  #post(signal: Signal): void {
    this.#connection?.post(signal);
  }

  #receive(signal: Signal): void {
    if (this.#conversation.lifetime.signal.aborted) return;
    switch (signal.type) {
      case 'removed':
        this.#isRemoved = true;
        this.#drafts.discard();
        return this.#sync.noteRemoval();
      case 'written':
        // An Undo writes the draft back too.
        if (this.#isRemoved) void this.#drafts.restore();
        this.#isRemoved = false;
        return this.#sync.catchUp();
      case 'drafted':
        return this.#drafts.check();
      default:
        return this.#sharing?.receive(signal);
    }
  }
}
