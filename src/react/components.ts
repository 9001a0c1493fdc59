import { createComponent, type EventName, type ReactWebComponent } from '@lit/react';
import * as React from 'react';
import { tagName } from '../elements/index.js';
import * as elements from '../index.js';

type Tags = HTMLElementTagNameMap;
type Handler<Type extends keyof HTMLElementEventMap> = EventName<HTMLElementEventMap[Type]>;

function wrap<Tag extends keyof Tags, Events extends Record<string, EventName> = Record<never, EventName>>(
  tag: Tag,
  elementClass: new () => Tags[Tag],
  events?: Events,
): ReactWebComponent<Tags[Tag], Events> {
  const options = { react: React, tagName: tagName(tag), displayName: tag, elementClass, events };
  // Inferring these two takes the compiler longer than all the rest of the package.
  return createComponent<Tags[Tag], Events>(options);
}

/** A conversation between a person and several agents. Its props are the properties of `<agent-roundtable>`. */
export const AgentRoundtable = wrap('agent-roundtable', elements.AgentRoundtable, {
  onAgentUpdate: 'agent-update' as Handler<'agent-update'>,
  onDecision: 'decision' as Handler<'decision'>,
  onLauncherToggle: 'launcher-toggle' as Handler<'launcher-toggle'>,
  onMessageAction: 'message-action' as Handler<'message-action'>,
});

/** The agents, and who answers next. */
export const AgentList = wrap('agent-list', elements.AgentList);

/** Chooses how the agents take turns. */
export const ChatModeSelector = wrap('chat-mode-selector', elements.ChatModeSelector);

/** The thread and the composer. */
export const ConversationPanel = wrap('conversation-panel', elements.ConversationPanel, {
  onMessageAction: 'message-action' as Handler<'message-action'>,
});

/** The stored conversations. */
export const ConversationList = wrap('conversation-list', elements.ConversationList, {
  onConversationChange: 'conversation-change' as Handler<'conversation-change'>,
});

/** Markdown as a reply shows it. Set `text`, and `streaming` while that grows. */
export const ChatMarkdown = wrap('chat-markdown', elements.ChatMarkdown);

const ChatAgentElement = wrap('chat-agent', elements.ChatAgent);
const neverChanges = () => (): void => undefined;

/** Describes one agent to the `AgentRoundtable` around it. */
export function ChatAgent(props: React.ComponentProps<typeof ChatAgentElement> & { name: string }): React.ReactNode {
  // Props do not reach a server's HTML, and until hydration an agent without its name would be reported as a mistake.
  const isHydrated = React.useSyncExternalStore(
    neverChanges,
    () => true,
    () => false,
  );
  return isHydrated ? React.createElement(ChatAgentElement, props) : null;
}
