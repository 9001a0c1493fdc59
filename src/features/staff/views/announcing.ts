import { branchLength, isOwn, stateFor } from '../../../elements/index.js';
import type { Panel } from '../../../setup/index.js';
import type { ConversationStore } from '../../../store/index.js';
import { strings } from './strings.js';

/** A screen reader is given this much of a message. The thread has the rest. */
const MAX_CHARACTERS = 1500;

const heardIn = stateFor<Panel, { store?: ConversationStore; kind?: string; length?: number }>(() => ({}));

/** Tells a screen reader of a handover, and of what other people write. Only turns are announced otherwise. */
export function announceNews(panel: Panel): void {
  const { store, read, t } = panel;
  const messages = read(store.$messages);
  const kind = read(store.$handovers).at(-1)?.kind;
  if (read(store.$link) !== 'connected') return;
  const heard = heardIn(panel);
  const length = branchLength(messages);
  // What was there when the conversation opened is no news.
  if (heard.store === store) {
    if (kind && kind !== heard.kind) panel.announce(t(strings.lines[kind]));
    const news = messages.slice(messages.findLastIndex(({ depth }) => depth < (heard.length ?? 0)) + 1);
    for (const message of news.filter((each) => each.role === 'user' && !isOwn(each, store)))
      panel.announce(`${message.name}: ${message.text.slice(0, MAX_CHARACTERS)}`);
  }
  Object.assign(heard, { store, kind, length });
}
