import type { ConversationStorage } from '../../core/storage.js';
import type { Conversation } from '../conversation.js';
import { inTime } from './in-time.js';
import { throttle } from './throttle.js';

const DRAFT_MS = 200;
/** In a stored draft, it comes before the id of each agent that the text is whispered to. Nobody types it. */
const ADDRESSEE_MARK = '\u001f';

/** Resolves to a function that saves the draft one last time. */
export async function keepDraft(conversation: Conversation, storage: ConversationStorage): Promise<() => void> {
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
  // The wait for the next save would outlast the page. A phone may close a hidden page without a `pagehide`.
  const { signal } = conversation.lifetime;
  for (const type of ['pagehide', 'visibilitychange']) globalThis.addEventListener?.(type, save, { signal });
  return () => {
    for (const stop of unlisten) stop();
    saving.cancel();
    save();
  };
}
