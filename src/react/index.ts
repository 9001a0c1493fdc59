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
export type { Components } from './portals.js';
export type { ComponentProps } from '../elements/index.js';
