import type { Connection, ConversationStorage, Signal } from '../../core/index.js';
import type { Conversation, Runner } from '../../store/index.js';
import { emptyDraft, keepDraft } from './draft.js';
import { guardStorage } from './guard.js';
import { inTime } from './in-time.js';
import { watchPresence } from './presence.js';
import { shareReplies } from './reply-sharing.js';
import { StorageSync } from './storage-sync.js';

/** How often a growing reply is saved. A server has hundreds of them, and is rarely killed. */
const SAVE_MS = 800;
const SERVER_SAVE_MS = 4000;

/** Loads the conversation from a storage and keeps it there. Resolves to a function that lets go of it. */
export async function attachStorage(
  conversation: Conversation,
  runner: Runner,
  storage: ConversationStorage,
  requireStorage = false,
): Promise<() => Promise<void>> {
  const { ledger, owner } = conversation;
  let connection: Connection | undefined;

  const records = storage.runsTurns
    ? storage
    : guardStorage(storage, {
        notify: (notice) => conversation.notify(notice),
        onRescued() {
          post({ type: 'written' });
          sync.catchUp();
        },
      });

  /** Connecting comes first, so that no write is missed and no claim is made by a store that looks gone. */
  async function connected(): Promise<ConversationStorage> {
    connection ??= await storage.connect?.(ledger.id, owner, receive);
    return records;
  }
  ledger.storage = {
    runsTurns: storage.runsTurns,
    command: storage.command?.bind(storage),
    readHead: (id) => inTime(async () => (await connected()).readHead(id)),
    readMessages: (id, from, to) =>
      inTime(() => records.readMessages(id, from, to), Math.min(to, ledger.confirmed.head.length) - from),
    write: (id, commit) => inTime(() => records.write(id, commit), commit.messages.length),
  };

  const sync = new StorageSync(conversation, ledger.storage, requireStorage || !!storage.runsTurns);
  const post = (signal: Signal): void => connection?.post(signal);
  const sharing = shareReplies(conversation, runner, requireStorage ? SERVER_SAVE_MS : SAVE_MS, post, (event) =>
    sync.announceOnce(event),
  );
  function receive(signal: Signal): void {
    if (conversation.lifetime.signal.aborted) return;
    if (signal.type === 'removed') emptyDraft(conversation);
    if (signal.type === 'written' || signal.type === 'removed') sync.catchUp();
    else sharing.receive(signal);
  }
  sync.onStored = () => post({ type: 'written' });
  if (!storage.runsTurns)
    watchPresence(
      conversation,
      runner,
      () => connection,
      () => sync.catchUp(),
    );

  if (storage.notePending) {
    const note = (): void =>
      storage.notePending?.(
        ledger.id,
        ledger.pending.map(({ change }) => change),
      );
    conversation.watchers.add(note);
    note();
  }

  sync.catchUp();
  const [closeDraft] = await Promise.all([keepDraft(conversation, records), ledger.inTurn(async () => undefined)]);

  return async () => {
    closeDraft();
    sharing.close();
    sync.tryNow();
    await ledger.inTurn(async () => connection?.close());
  };
}
