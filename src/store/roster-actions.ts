import { enforceRoundRobinInvariant, idsOf, type Control, type Edit } from '../core/index.js';
import { checkAllowed, cleanName, identify, knownFields, requireAgent } from './checks.js';
import type { Conversation } from './conversation.js';
import { checkMode } from './modes.js';
import type { ConversationStore } from './types.js';

type RosterActions = Pick<
  ConversationStore,
  | 'addAgent'
  | 'updateAgent'
  | 'removeAgent'
  | 'toggleAgent'
  | 'muteAgent'
  | 'moveAgent'
  | 'setChatMode'
  | 'processAgentIntent'
  | 'handleConversationProgression'
  | 'enforceRoundRobinInvariant'
  | 'skip'
>;

export function rosterActions(
  conversation: Conversation,
  atoms: Pick<ConversationStore, '$restrictions'>,
): RosterActions {
  function change(control: Control, edit: Edit): void {
    if ('agentId' in edit && edit.agentId !== undefined) requireAgent(conversation.head, edit.agentId);
    checkAllowed(atoms, control);
    void conversation.dispatch(edit);
  }
  const skip = (): void =>
    change('turn-order', { type: 'skip', agentId: conversation.head.agents.find((agent) => agent.enabled)?.id });

  return {
    addAgent(input) {
      const agents = identify([input], new Set(idsOf(conversation.head.agents)));
      for (const agent of agents) change('roster', { type: 'add-agent', agent });
      return idsOf(agents).join();
    },
    updateAgent(agentId, fields) {
      const cleared = Object.fromEntries(Object.keys(fields).map((field) => [field, null]));
      const profile = { ...cleared, ...knownFields(fields) };
      if ('name' in fields) profile.name = cleanName(fields.name);
      change('roster', { type: 'update-agent', agentId, profile });
    },
    removeAgent: (agentId) => change('roster', { type: 'remove-agent', agentId }),
    toggleAgent(agentId) {
      change('turn-order', { type: 'enable', agentId, enabled: !requireAgent(conversation.head, agentId).enabled });
    },
    muteAgent: (agentId, muted = true) => change('turn-order', { type: 'mute', agentId, muted: !!muted }),
    moveAgent(agentId, index) {
      if (!Number.isInteger(index)) throw new RangeError(`An agent's index must be a whole number, not "${index}".`);
      change('turn-order', { type: 'move', agentId, index });
    },
    setChatMode(mode) {
      checkMode(mode);
      change('turn-order', { type: 'set-mode', mode });
    },
    processAgentIntent(intent) {
      for (const id of [...intent.toEnable, ...intent.toDisable]) requireAgent(conversation.head, id);
      change('turn-order', { type: 'intent', intent });
    },
    enforceRoundRobinInvariant() {
      change('turn-order', { type: 'intent', intent: enforceRoundRobinInvariant(conversation.head.agents) });
    },
    handleConversationProgression: skip,
    skip,
  };
}
