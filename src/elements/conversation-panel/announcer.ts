import { DECISION_PART, transferIn, type AgentUpdateEvent, type Message } from '../../core/index.js';
import type { Panel } from '../../setup/index.js';
import { onResult } from '../../store/index.js';
import { describeEnding } from './message/ending.js';
import { findAgain } from './thread/index-at.js';
import type { Thread } from './thread/thread.js';
import { describeNext } from './whose-turn.js';

/** A screen reader is given this much of a message. The thread has the rest. */
export const MAX_ANNOUNCED_LENGTH = 1500;
/** A turn that has just ended is among this many messages from the end. */
const RECENT = 100;
/** Enough lines for agents that finish together. */
const MAX_LINES = 8;

/** Tells a screen reader of the replies and the turn changes in the panel's store, until the result is called. */
export function startAnnouncing(panel: Panel, thread: Thread): () => void {
  const { store } = panel;
  /** Who was last known to be next. Unknown during a turn, whose end says it, and until there are agents. */
  let known: string | undefined;
  const stopUpdates = store.subscribeToAgentUpdates(async (event) => {
    await panel.host.updateComplete;
    if (store === panel.store) announceTurn(event, panel, thread);
  });
  const stopResults = onResult(store, async ({ name, text = '' }, { id }) => {
    await panel.host.updateComplete;
    const label = thread.rowOf(id)?.element.querySelector('[role=group]')?.ariaLabel;
    // A decision's card may still be loading. Its text goes on to the ballots and their cost.
    const [gist = ''] = name === DECISION_PART ? text.split('\n') : [text];
    if (store === panel.store) say(label ?? gist.slice(0, MAX_ANNOUNCED_LENGTH), panel);
  });
  const stopFloor = store.$floor.subscribe(async () => {
    // What is restored is no news, and several changes in a row make one.
    await store.ready;
    if (store !== panel.store) return;
    const { busy, undecided, nextIds } = store.$floor.get();
    const next = undecided ? '' : describeNext(nextIds, panel);
    if (!busy && next && next !== (known ?? next)) say(next, panel);
    known = busy || !store.$agents.get().length ? undefined : next;
  });
  // What was said stays in the page, where it must not outlast its message: that may have been erased, or the next person signed in.
  const forget = (): void => regionOf(panel).replaceChildren();
  const stopMessages = store.$messages.listen((messages, before = []) => hasLostAny(before, messages) && forget());
  return () => {
    forget();
    stopMessages();
    stopUpdates();
    stopResults();
    stopFloor();
  };
}

function hasLostAny(before: readonly Message[], messages: readonly Message[]): boolean {
  const isLost = (message: Message): boolean => {
    const now = findAgain(messages, message);
    return !now || (!!now.deleted && !message.deleted);
  };
  return !messages.length || before.slice(-RECENT).some(isLost);
}

/**
 * Reads a turn out once it has ended, and then says whose turn it is. The thread itself is silent, or it would be read
 * token by token.
 */
function announceTurn({ agentId, turnId, status }: AgentUpdateEvent, panel: Panel, thread: Thread): void {
  const { speakingIds, nextIds, undecided } = panel.store.$floor.get();
  // A mode that chooses just before the turn has only now named anyone.
  if (status === 'thinking' && undecided && agentId === speakingIds[0]) say(describeNext(speakingIds, panel), panel);
  if (status === 'thinking' || status === 'streaming') return;
  const messages = panel.store.$messages
    .get()
    .slice(-RECENT)
    .filter((message) => message.turnId === turnId && !(message.phase?.folded && status === 'complete'));
  // Of a reply that only transfers, there is nothing to say but who is next.
  for (const message of messages.filter((each) => each.text || !transferIn(each))) {
    say(
      `${message.name}: ${describeEnding(message, panel) ?? spokenText(message, thread).slice(0, MAX_ANNOUNCED_LENGTH)}`,
      panel,
    );
  }
  const ids = speakingIds.length ? speakingIds : nextIds;
  if (!undecided && !messages[0]?.groupId && !ids.includes(agentId)) say(describeNext(ids, panel), panel);
}

/** The text as rendered, where it is, so that Markdown's markers are not read out. */
function spokenText({ id, text }: Message, thread: Thread): string {
  thread.allowForLayout();
  const row = thread.rowOf(id);
  let spoken = '';
  for (const block of row?.element.querySelectorAll<HTMLElement>('.markdown[part=body] > *') ?? []) {
    if (spoken.length >= MAX_ANNOUNCED_LENGTH) break;
    // Of a fence only the code, without its Copy button.
    const words = block.querySelector<HTMLElement>(':scope > pre') ?? block;
    spoken += `${words.innerText}\n`;
  }
  return spoken.trim() || text;
}

const regionOf = ({ root }: Panel): Element => root.querySelector('.announcer') as Element;

/** Has a screen reader say a line, after those before it. */
export function say(text: string, panel: Panel): void {
  if (!text) return;
  const region = regionOf(panel);
  const line = document.createElement('p');
  line.textContent = text;
  region.append(line);
  if (region.children.length > MAX_LINES) region.children[0]?.remove();
}
