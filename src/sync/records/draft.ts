import * as v from 'valibot';
import { filesSchema, type ConversationStorage, type FilePart } from '../../core/index.js';
import type { Conversation } from '../../store/index.js';
import { inTime } from './in-time.js';
import { throttle } from './throttle.js';

const DRAFT_MS = 200;
/** In a stored draft, it comes before the id of each agent that the text is whispered to. Nobody types it. */
const ADDRESSEE_MARK = '\u001f';

/** A draft that cannot be kept is still in the composer, and a failing storage has its own notice. */
const ignore = (): undefined => undefined;

export function emptyDraft({ $draft, $settings }: Conversation): void {
  $draft.set('');
  $settings.set({ ...$settings.get(), draftFiles: undefined });
}

/**
 * Restores the composer's text, addressees and files, and saves them from then on. The files have a record of their
 * own, so that typing does not write them again. Resolves to a function that saves the draft one last time.
 */
export async function keepDraft(conversation: Conversation, storage: ConversationStorage): Promise<() => void> {
  const { ledger, $draft, $settings } = conversation;
  const [storedText = '', storedFiles] = await Promise.all([
    inTime(async () => storage.readDraft?.(ledger.id)).catch(ignore),
    inTime(async () => storage.readDraftFiles?.(ledger.id)).catch(ignore),
  ]);
  let saved = storedText;
  let savedFiles: readonly FilePart[] | undefined =
    v.is(filesSchema, storedFiles) && storedFiles.length > 0 ? storedFiles : undefined;

  if ((saved || savedFiles) && !$draft.get() && !$settings.get().draftFiles) {
    const [text = '', ...draftTo] = saved.split(ADDRESSEE_MARK);
    $settings.set({ ...$settings.get(), draftFiles: savedFiles, ...(draftTo.length > 0 && { draftTo }) });
    $draft.set(text);
  }

  const save = (): void => {
    const { draftTo = [], draftFiles } = $settings.get();
    const text = $draft.get().replaceAll(ADDRESSEE_MARK, '');
    // Files without words keep their addressees too.
    const draft = text || draftFiles?.length ? [text, ...draftTo].join(ADDRESSEE_MARK) : '';
    if (draft !== saved) storage.writeDraft?.(ledger.id, draft).catch(ignore);
    if (draftFiles !== savedFiles) storage.writeDraftFiles?.(ledger.id, draftFiles ?? []).catch(ignore);
    [saved, savedFiles] = [draft, draftFiles];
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
