import type { AgentUpdateEvent, Message } from '../../core/types.js';
import { say } from './live-region.js';
import { describeEnding } from './message/message.js';
import type { PanelContext } from './panel-context.js';
import { describeNext } from './whose-turn.js';

/** A screen reader is given this much of a reply. The thread has the rest. */
const MAX_CHARACTERS = 1500;
/** A turn that has just ended is among this many messages from the end. */
const RECENT = 100;

/**
 * Reads a turn out once it has ended, and then says whose turn it is. The thread itself is silent, or it would be read
 * token by token.
 */
export function announce({ agentId, turnId, status }: AgentUpdateEvent, panel: PanelContext): void {
  const { speakingIds, nextIds, undecided } = panel.store.$floor.get();
  // A mode that chooses just before the turn has only now named anyone.
  if (status === 'thinking' && undecided && agentId === speakingIds[0]) say(describeNext(speakingIds, panel), panel);
  if (status === 'thinking' || status === 'streaming') return;
  const messages = panel.store.$messages
    .get()
    .slice(-RECENT)
    .filter((message) => message.turnId === turnId);
  for (const message of messages) {
    say(
      `${message.name}: ${describeEnding(message, panel) ?? spokenText(message, panel).slice(0, MAX_CHARACTERS)}`,
      panel,
    );
  }
  const ids = speakingIds.length ? speakingIds : nextIds;
  if (!undecided && !messages[0]?.groupId && !ids.includes(agentId)) say(describeNext(ids, panel), panel);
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
