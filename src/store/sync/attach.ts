import type { Connection, ConversationStorage, Signal } from '../../core/storage.js';
import * as addressing from '../addressing.js';
import type { Conversation } from '../conversation.js';
import type { Runner } from '../runner/runner.js';
import { guardStorage } from './guard.js';
import { watchPresence } from './presence.js';
import { shareReplies } from './reply-sharing.js';
import { StorageSync } from './storage-sync.js';
import { throttle } from './throttle.js';

const TIMEOUT_MS = 10_000;
/** How often a growing reply is saved. A server has hundreds of them, and is rarely killed. */
const SAVE_MS = 800;
const SERVER_SAVE_MS = 4000;
const DRAFT_MS = 200;
/** In a stored draft, it comes before the id of each agent that the text is whispered to. Nobody types it. */
const ADDRESSEE_MARK = '\u001f';

/** A storage that never answers counts as failing. */
async function inTime<Result>(call: () => Promise<Result>): Promise<Result> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(`The storage gave no answer in ${TIMEOUT_MS / 1000} s.`)), TIMEOUT_MS);
  });
  try {
    return await Promise.race([call(), late]);
  } finally {
    clearTimeout(timer);
  }
}

/** Resolves to a function that saves the draft one last time. */
async function keepDraft(conversation: Conversation, storage: ConversationStorage): Promise<() => void> {
  const { ledger, $draft, $settings } = conversation;
  // A draft that cannot be kept is still in the composer, and a failing storage has its own notice.
  let saved = (await inTime(async () => storage.readDraft?.(ledger.id)).catch(() => undefined)) ?? '';
  if (saved && !$draft.get()) {
    const [text = '', ...draftTo] = saved.split(ADDRESSEE_MARK);
    if (draftTo.length > 0) $settings.set({ ...$settings.get(), draftTo });
    $draft.set(text);
  }
  const save = (): void => {
    const text = $draft.get().replaceAll(ADDRESSEE_MARK, '');
    const draft = text && [text, ...($settings.get().draftTo ?? [])].join(ADDRESSEE_MARK);
    if (draft === saved) return;
    saved = draft;
    storage.writeDraft?.(ledger.id, saved).catch(() => undefined);
  };
  const saving = throttle(save, DRAFT_MS);
  // A sent message must not come back as a draft.
  const unlisten = [$draft.subscribe((text) => (text ? saving.request() : save())), $settings.listen(save)];
  return () => {
    for (const stop of unlisten) stop();
    saving.cancel();
    save();
  };
}

/** Loads the conversation from a storage and keeps it there. Resolves to a function that lets go of it. */
export async function attachStorage(
  conversation: Conversation,
  runner: Runner,
  storage: ConversationStorage,
  requireStorage = false,
): Promise<() => Promise<void>> {
  const { ledger, owner } = conversation;
  conversation.addressing = addressing;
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
    readMessages: (id, from, to) => inTime(() => records.readMessages(id, from, to)),
    write: (id, commit) => inTime(() => records.write(id, commit)),
  };

  const sync = new StorageSync(conversation, ledger.storage, requireStorage || !!storage.runsTurns);
  const post = (signal: Signal): void => connection?.post(signal);
  const sharing = shareReplies(conversation, runner, requireStorage ? SERVER_SAVE_MS : SAVE_MS, post, (event) =>
    sync.announceOnce(event),
  );
  function receive(signal: Signal): void {
    if (conversation.lifetime.signal.aborted) return;
    if (signal.type === 'removed') conversation.$draft.set('');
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
