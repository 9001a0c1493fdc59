'use client';

export {
  AgentList,
  AgentRoundtable,
  ChatAgent,
  ChatMarkdown,
  ChatModeSelector,
  ConversationList,
  ConversationPanel,
} from './components.js';
export { useAtom, useConversationStore } from './hooks.js';
