import { openEnd, type Handover, type Message } from '../../../core/index.js';
import type { Panel } from '../../../setup/index.js';
import { strings } from './strings.js';

/** The last message of the vote, or of other phases, that this takeover left unfinished. */
export function cutShortBy({ store }: Panel, { interrupted, depth }: Handover): Message | undefined {
  if (!interrupted) return undefined;
  return openEnd(store.$messages.get().filter((message) => message.depth < depth));
}

/** What the thread and a screen reader say of a handover. */
export function describeHandover(panel: Panel, handover: Handover): string {
  const cut = cutShortBy(panel, handover)?.procedure;
  if (!cut) return panel.t(strings.lines[handover.kind]);
  return panel.t(cut.mode === 'decide' ? strings.voteStopped : strings.discussionStopped);
}
