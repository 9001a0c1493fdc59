import {
  enforceRoundRobinInvariant,
  findAgent,
  firstEnabled,
  idsOf,
  isChosen,
  type AgentInput,
  type Edit,
} from '../core/index.js';
import { makeChange } from './acting.js';
import { cleanName, identify, knownFields } from './agent-input.js';
import type { Conversation } from './conversation.js';
import type { Actions } from './types/index.js';

type RosterActions = Pick<
  Actions,
  | 'addAgent'
  | 'updateAgent'
  | 'removeAgent'
  | 'toggleAgent'
  | 'muteAgent'
  | 'moveAgent'
  | 'setChatMode'
  | 'setModeSettings'
  | 'processAgentIntent'
  | 'handleConversationProgression'
  | 'enforceRoundRobinInvariant'
  | 'skip'
>;

/** Where there are only `adapters`, an agent that names none is served like the first agent. */
export function withBackend<Input extends AgentInput>({ settings, head }: Conversation, agent: Input): Input {
  if (agent.backend || settings.adapter) return agent;
  const names = Object.keys(settings.adapters ?? {});
  const peer = head.agents.find(({ backend = '' }) => names.includes(backend));
  const backend = peer?.backend ?? names[0];
  return backend ? { ...agent, backend } : agent;
}

export function rosterActions(conversation: Conversation): RosterActions {
  const change = (edit: Edit): void => makeChange(conversation, edit);
  const skip = (messageId?: string): void =>
    change({ type: 'skip', agentId: firstEnabled(conversation.head.agents)?.id, messageId });

  return {
    addAgent(input) {
      const agents = identify(
        [withBackend(conversation, { ...knownFields(input), name: input.name })],
        new Set(idsOf(conversation.head.agents)),
      );
      for (const agent of agents) change({ type: 'add-agent', agent });
      return idsOf(agents).join();
    },
    updateAgent(agentId, fields) {
      const cleared = Object.fromEntries(Object.keys(fields).map((field) => [field, null]));
      const profile = { ...cleared, ...knownFields(fields) };
      if ('name' in fields) profile.name = cleanName(fields.name);
      change({ type: 'update-agent', agentId, profile });
    },
    removeAgent: (agentId) => change({ type: 'remove-agent', agentId }),
    toggleAgent(agentId) {
      const { head, mode } = conversation;
      const agent = findAgent(head, agentId);
      change({ type: 'enable', agentId, enabled: !agent || !isChosen(agent, head, mode) });
    },
    muteAgent: (agentId, muted = true) => change({ type: 'mute', agentId, muted: !!muted }),
    moveAgent: (agentId, index) => change({ type: 'move', agentId, index }),
    setChatMode: (mode) => change({ type: 'set-mode', mode }),
    setModeSettings: (settings) =>
      change({ type: 'set-mode-settings', mode: conversation.head.mode, settings: structuredClone(settings) }),
    processAgentIntent: (intent) => change({ type: 'intent', intent }),
    enforceRoundRobinInvariant: () =>
      change({ type: 'intent', intent: enforceRoundRobinInvariant(conversation.head.agents) }),
    handleConversationProgression: () => skip(),
    // It may be a button's listener, and be given an event.
    skip: (messageId) => skip(typeof messageId === 'string' ? messageId : undefined),
  };
}
