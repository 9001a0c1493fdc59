import { isChosen, type Agent, type ChatModeHandler } from '../../core/index.js';
import { $chatModes } from '../../store/index.js';
import type { ConversationController } from '../shared/conversation-controller.js';

export type Status = 'thinking' | 'speaking' | 'failed' | 'picked' | 'next' | 'then' | 'chair' | 'muted';

export interface Outlook {
  /** Who has the turn, or gets it. */
  leadId?: string;
  /** Every unmuted agent answers, so nobody is next and nobody can be picked. */
  allTakePart?: boolean;
  statusOf(agent: Agent): Status | undefined;
  isChosen(agent: Agent): boolean;
}

/** Reads where the turn stands. Like the composer's hint, it goes by what the draft would lead to. */
export function readOutlook(conversation: ConversationController): Outlook {
  const { store } = conversation;
  const floor = conversation.read(store.$floor);
  conversation.read(store.$settings);
  const draft = conversation.read(store.$draft);
  const { nextIds, undecided } = draft ? store.whoIsNext(draft) : floor;
  const speaking = new Set(floor.speakingIds);
  const started = speaking.size ? whoHasStarted(conversation) : undefined;
  const modeName = conversation.read(store.$mode);
  const mode: Partial<ChatModeHandler> = conversation.read($chatModes).find(({ name }) => name === modeName) ?? {};
  const failed = new Set(floor.unfinished.filter(({ status }) => status === 'error').map(({ agentId }) => agentId));

  function statusOf({ id, enabled, muted }: Agent): Status | undefined {
    if (speaking.has(id)) return started?.has(id) ? 'speaking' : 'thinking';
    if (failed.has(id) && !muted) return 'failed';
    if (mode.allTakePart || !nextIds.includes(id)) return muted ? 'muted' : undefined;
    // The mode chooses just before the turn, so nobody is next yet.
    if (undecided) return mode.chaired ? 'chair' : undefined;
    if (enabled && mode.chaired && !mode.planTurn) return 'chair';
    if (enabled && floor.picked && nextIds.length === 1) return 'picked';
    return floor.busy ? 'then' : 'next';
  }

  return {
    leadId: floor.speakingIds[0] ?? nextIds[0],
    allTakePart: mode.allTakePart,
    statusOf,
    isChosen: (agent) => !mode.allTakePart && isChosen(agent, floor, mode),
  };
}

function whoHasStarted(conversation: ConversationController): Set<string | undefined> {
  const { store } = conversation;
  const started = new Set<string | undefined>();
  for (const { id, agentId, status } of conversation.read(store.$messages)) {
    if (status !== 'streaming') continue;
    const $parts = store.liveParts(id);
    // A reply is followed only until its first token, so the tokens after it cost the list nothing.
    if ($parts.get().length || conversation.read($parts).length) started.add(agentId);
  }
  return started;
}
