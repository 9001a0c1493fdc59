export { ChatMarkdown } from './chat-markdown/chat-markdown.js';
export { AgentList } from './agent-list/agent-list.js';
export { AgentRoundtable } from './agent-roundtable/agent-roundtable.js';
export { ChatAgent } from './chat-agent/chat-agent.js';
export { ChatModeSelector } from './chat-mode-selector/chat-mode-selector.js';
export { ConversationList } from './conversation-list/conversation-list.js';
export {
  ConversationPanel,
  type MessageActionEvent,
  type RatingEvent,
} from './conversation-panel/conversation-panel.js';
export { MAX_ANNOUNCED_LENGTH } from './conversation-panel/announcer.js';
export { adapterOf } from './conversation-panel/kit/adapter-of.js';
export { agentColor } from './conversation-panel/kit/agent-color.js';
export { branchLength } from './conversation-panel/kit/branch-length.js';
export { chooseAgent } from './conversation-panel/kit/choose-agent.js';
export { renderCross, renderFold, renderIcon, renderMark, singleClick } from './conversation-panel/kit/controls.js';
export { excerpt } from './conversation-panel/kit/excerpt.js';
export { download, pickFiles } from './conversation-panel/kit/file-dialogs.js';
export { followChange } from './conversation-panel/kit/follow-change.js';
export { allows, offer } from './conversation-panel/kit/offer.js';
export { readBlob } from './conversation-panel/kit/read-blob.js';
export { reopenIfRefused } from './conversation-panel/kit/reopen-if-refused.js';
export { stateFor } from './conversation-panel/kit/state-for.js';
export { formatCost, formatTokens } from './conversation-panel/kit/usage.js';
export { webAddress } from './conversation-panel/kit/web-address.js';
export { keptElement } from './conversation-panel/places/kept-element.js';
export { adoptStyles } from './shared/adopt-styles.js';
export { asksForApproval } from './shared/approval-watch.js';
export { avatar } from './shared/avatar.js';
export { define } from './shared/define.js';
export { fire } from './shared/fire.js';
export { isOwn } from './shared/is-own.js';
export { hasTouchKeyboard, isComposing } from './shared/keyboard.js';
export { LanguageController } from './shared/language-controller.js';
export { tagName } from './shared/tag-name.js';
export type * from './conversation-panel/components/types.js';
export { isInComponent } from './conversation-panel/components/outlet.js';
