import type { AgentUpdateEvent, Message } from '../../core/types.js';
import { describeEnding } from './message/message.js';
import type { PanelContext } from './panel-context.js';

/** A screen reader is given this much of a reply. The thread has the rest. */
const MAX_CHARACTERS = 1500;
/** Enough lines for agents that finish together. */
const MAX_LINES = 8;
/** A turn that has just ended is among this many messages from the end. */
const RECENT = 100;

/** Reads a turn out once it has ended. The thread itself is silent, or it would be read token by token. */
export function announce({ turnId, status }: AgentUpdateEvent, panel: PanelContext): void {
  if (status === 'thinking' || status === 'streaming') return;
  const region = panel.root.querySelector('.announcer') as HTMLElement;
  for (const message of panel.store.$messages.get().slice(-RECENT)) {
    if (message.turnId !== turnId) continue;
    const line = document.createElement('p');
    line.textContent = `${message.name}: ${describeEnding(message, panel) ?? spokenText(message, panel).slice(0, MAX_CHARACTERS)}`;
    region.append(line);
    if (region.childElementCount > MAX_LINES) region.firstElementChild?.remove();
  }
}

/** The text as rendered, where it is, so that Markdown's markers are not read out. */
function spokenText({ id, text }: Message, { thread }: PanelContext): string {
  const row = thread.rows.all.find(({ message }) => message.id === id);
  const bodies = [...(row?.element.querySelectorAll<HTMLElement>('[part=body]') ?? [])];
  return (
    bodies
      .map((body) => body.innerText)
      .join(' ')
      .trim() || text
  );
}
