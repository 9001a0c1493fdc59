/** The entry `agent-roundtable/store`. */
export {
  enforceRoundRobinInvariant,
  manual,
  moderatedMode,
  processAgentIntent,
  roundRobin,
  type ModeratorOptions,
} from '../core/index.js';
export type {
  Commit,
  Connection,
  ConversationStorage,
  ConversationSummary,
  Signal,
  WriteResult,
} from '../core/index.js';
export { connectConversation, createConversationStore, registerExtension } from '../setup/index.js';
export { $chatModes, registerChatMode } from '../store/index.js';
export type * from './types.js';
