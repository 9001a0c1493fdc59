import type { ReactiveController } from 'lit';
import type { Panel } from '../../setup/index.js';
import { adapterOf } from './kit/adapter-of.js';
import { markdown } from './on-demand.js';

/** By then the page has long finished starting. */
const IDLE_MS = 10_000;

/** Fetches the code that a reply needs, since a deploy may have removed it by the time the person sends. */
export function loadForReply({ store }: Panel): void {
  if (markdown.pending) void markdown.load();
  for (const agent of store.$agents.get()) adapterOf(agent, store)?.prepare?.();
}

/** For a page that stays open for long before anyone goes to its composer. */
export function loadWhenIdle(panel: Panel): ReactiveController {
  let timer: ReturnType<typeof setTimeout> | undefined;
  return {
    hostConnected: () => void (timer = setTimeout(() => panel.view === 'transcript' || loadForReply(panel), IDLE_MS)),
    hostDisconnected: () => clearTimeout(timer),
  };
}
