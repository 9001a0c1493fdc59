import type { Agent } from '../../core/index.js';
import { $chatModes } from '../../store/index.js';
import type { ConversationController } from '../shared/conversation-controller.js';

export type Status = 'thinking' | 'speaking' | 'failed' | 'picked' | 'next' | 'then' | 'chair' | 'muted';

/** Reads where the turn stands, and returns what to say about each agent. */
export function readStatuses(conversation: ConversationController): (agent: Agent) => Status | undefined {
  const floor = conversation.read(conversation.store.$floor);
  const speaking = new Set(floor.speakingIds);
  const started = speaking.size ? whoHasStarted(conversation) : undefined;
  const mode = conversation.read($chatModes).find(({ name }) => name === conversation.read(conversation.store.$mode));
  const next = new Set(floor.nextIds);
  const failed = new Set(floor.unfinished.filter(({ status }) => status === 'error').map(({ agentId }) => agentId));

  return ({ id, enabled, muted }) => {
    if (speaking.has(id)) return started?.has(id) ? 'speaking' : 'thinking';
    if (failed.has(id) && !muted) return 'failed';
    if (!next.has(id)) return muted ? 'muted' : undefined;
    if (mode?.chaired) return 'chair';
    // The mode chooses just before the turn, so nobody is next yet.
    if (floor.undecided) return undefined;
    if (enabled && floor.picked && next.size === 1) return 'picked';
    return floor.busy ? 'then' : 'next';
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
