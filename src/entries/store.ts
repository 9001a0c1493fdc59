/** The entry `agent-roundtable/store`. */
export { connectConversation, type ConnectOptions } from '../setup/connect.js';
export type * from '../core/adapter.js';
export type * from '../core/modes/mode.js';
export type * from '../core/storage.js';
export type { Ballot, Decision, DecisionRule } from '../core/decision.js';
export type { PastPhase, Phase, PhasePlan, PlanResult, Procedure } from '../core/phases/types.js';
export type * from '../core/types.js';
export type * from '../store/types.js';
export { enforceRoundRobinInvariant, processAgentIntent } from '../core/intent.js';
export { manual } from '../core/modes/manual.js';
export { moderatedMode, type ModeratorOptions } from '../core/modes/moderated.js';
export { roundRobin } from '../core/modes/round-robin.js';
export { createConversationStore } from '../setup/create-store.js';
export { $chatModes, registerChatMode } from '../store/modes.js';
export { registerExtension } from '../setup/extensions/index.js';
export type {
  Action,
  ActionList,
  AttachmentReader,
  Extension,
  Panel,
  Places,
  View,
} from '../setup/extensions/index.js';
