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
import { registerFirst } from './setup/index.js';

export { AgentList, AgentRoundtable, ChatAgent, ChatMarkdown, ChatModeSelector, ConversationList, ConversationPanel };
export { moderatedMode } from './core/index.js';
export type { MessageActionEvent, RatingEvent } from './elements/index.js';
export type * from './entries/types.js';
export { loadSpeech, type SpeechOptions } from './features/speech/index.js';
export type { Ballot, Decision } from './core/index.js';
export type { ComponentProps, HostComponent, HostComponents, Mounted } from './elements/index.js';
export type { PluralForms, Strings } from './language/index.js';
export { connectConversation, createConversationStore, eraseConversations, registerExtension } from './setup/index.js';
export { onResult, registerChatMode } from './store/index.js';

registerFirst(BUILT_IN_FEATURES);

// The provider comes before its consumers, so that they find it at once.
define('chat-agent', ChatAgent);
define('agent-roundtable', AgentRoundtable);
define('agent-list', AgentList);
define('chat-mode-selector', ChatModeSelector);
define('conversation-panel', ConversationPanel);
define('conversation-list', ConversationList);
define('chat-markdown', ChatMarkdown);
