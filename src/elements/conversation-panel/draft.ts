import { atom } from 'nanostores';
import type { Panel } from '../../setup/index.js';
import type { ConversationStore } from '../../store/index.js';
import { stateFor } from './kit/state-for.js';

/** Work that sending waits for. Like the draft it belongs to the conversation, and stays behind when a panel shows another. */
const holdsOf = stateFor((_: ConversationStore) => atom<readonly Promise<unknown>[]>([]));

export function holdDraft(store: ConversationStore, work: Promise<unknown>): void {
  const $holds = holdsOf(store);
  const release = (): void => $holds.set($holds.get().filter((other) => other !== work));
  $holds.set([...$holds.get(), work]);
  work.then(release, release);
}

/** Whether the composer holds something to send, or is about to. */
export function hasDraft({ store, read }: Pick<Panel, 'store' | 'read'>): boolean {
  return !!(read(store.$draft).trim() || read(store.$settings).draftFiles?.length || read(holdsOf(store)).length);
}

export async function sendDraft({ store, read }: Panel): Promise<void> {
  const $holds = holdsOf(store);
  while ($holds.get().length) await Promise.all($holds.get());
  // Of two presses that have waited, the first has taken the draft.
  if (hasDraft({ store, read })) await store.sendDraft();
}
