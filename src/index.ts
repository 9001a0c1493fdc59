import { connectConversation } from './setup/connect.js';
import { eraseConversations } from './setup/persist.js';
import { moderatedMode } from './core/modes/moderated.js';
import { createConversationStore } from './setup/create-store.js';
import { registerChatMode } from './store/modes.js';
import {
  AgentList,
  AgentRoundtable,
  ChatAgent,
  ChatMarkdown,
  ChatModeSelector,
  ConversationList,
  ConversationPanel,
  define,
} from './elements/index.js';
import { BUILT_IN_FEATURES } from './features/index.js';
import { registerExtension } from './setup/index.js';

export { connectConversation, createConversationStore, eraseConversations, moderatedMode, registerChatMode };
export { registerExtension };
export type {
  Action,
  ActionList,
  AttachmentReader,
  Extension,
  Frame,
  Panel,
  Places,
  Roster,
  View,
} from './setup/index.js';
export type { ConnectOptions } from './setup/connect.js';
export { AgentList, AgentRoundtable, ChatAgent, ChatMarkdown, ChatModeSelector, ConversationList, ConversationPanel };
export { loadSpeech, type SpeechOptions } from './features/speech/index.js';
export type * from './core/adapter.js';
export type * from './core/modes/mode.js';
export type { Ballot, Decision, DecisionRule } from './core/decision.js';
export type { PastPhase, Phase, PhasePlan, PlanResult, Procedure } from './core/phases/types.js';
export type * from './core/types.js';
export type { MessageActionEvent } from './elements/index.js';
export type { PluralForms, Strings } from './language/index.js';
export type * from './store/types.js';

// The page may have registered its own already, through the entry for the store.
for (const feature of [...BUILT_IN_FEATURES].reverse()) registerExtension(feature, { first: true });

// The provider comes before its consumers, so that they find it at once.
define('chat-agent', ChatAgent);
define('agent-roundtable', AgentRoundtable);
define('agent-list', AgentList);
define('chat-mode-selector', ChatModeSelector);
define('conversation-panel', ConversationPanel);
define('conversation-list', ConversationList);
define('chat-markdown', ChatMarkdown);
