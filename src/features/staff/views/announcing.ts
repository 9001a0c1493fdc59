import { branchLength, isOwn, MAX_ANNOUNCED_LENGTH, stateFor } from '../../../elements/index.js';
import type { Panel } from '../../../setup/index.js';
import type { ConversationStore } from '../../../store/index.js';
import { describeHandover } from './lines.js';

const heardIn = stateFor<Panel, { store?: ConversationStore; kind?: string; length?: number }>(() => ({}));

/** Tells a screen reader of a handover, and of what other people write. Only turns are announced otherwise. */
export function announceNews(panel: Panel): void {
  const { store, read } = panel;
  const messages = read(store.$messages);
  const handover = read(store.$handovers).at(-1);
  if (read(store.$link) !== 'connected') return;
  const heard = heardIn(panel);
  const length = branchLength(messages);
  // What was there when the conversation opened is no news.
  if (heard.store === store) {
    if (handover && handover.kind !== heard.kind) panel.announce(describeHandover(panel, handover));
    const news = messages.slice(messages.findLastIndex(({ depth }) => depth < (heard.length ?? 0)) + 1);
    for (const message of news.filter((each) => each.role === 'user' && !isOwn(each, store)))
      panel.announce(`${message.name}: ${message.text.slice(0, MAX_ANNOUNCED_LENGTH)}`);
  }
  Object.assign(heard, { store, kind: handover?.kind, length });
}
