import { createComponent, type EventName, type ReactWebComponent } from '@lit/react';
import * as React from 'react';
import { tagName } from '../elements/index.js';
import * as elements from '../index.js';
import { usePortals, type Components } from './portals.js';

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

type WithComponents<Element, Props> = React.ForwardRefExoticComponent<
  React.PropsWithoutRef<Omit<Props, 'components'> & { components?: Components }> & React.RefAttributes<Element>
>;

/** Lets a wrapped element take React components, and renders those inside the app's own tree. */
function withComponents<Element extends HTMLElement, Events extends Record<string, EventName>>(
  Wrapped: ReactWebComponent<Element, Events>,
): WithComponents<Element, React.ComponentProps<ReactWebComponent<Element, Events>>> {
  const Outer = React.forwardRef<Element, React.PropsWithChildren<{ components?: Components }>>((props, ref) => {
    const [components, portals] = usePortals(props.components);
    return React.createElement(Wrapped as React.ElementType, { ...props, components, ref }, props.children, portals);
  });
  return Object.assign(Outer, { displayName: Wrapped.displayName }) as never;
}

/** A conversation between a person and several agents. Its props are the properties of `<agent-roundtable>`. */
export const AgentRoundtable = withComponents(
  wrap('agent-roundtable', elements.AgentRoundtable, {
    onAgentUpdate: 'agent-update' as Handler<'agent-update'>,
    onDecision: 'decision' as Handler<'decision'>,
    onLauncherToggle: 'launcher-toggle' as Handler<'launcher-toggle'>,
    onMessageAction: 'message-action' as Handler<'message-action'>,
    onRating: 'rating' as Handler<'rating'>,
  }),
);

/** The agents, and who answers next. */
export const AgentList = wrap('agent-list', elements.AgentList);

/** Chooses how the agents take turns. */
export const ChatModeSelector = wrap('chat-mode-selector', elements.ChatModeSelector);

/** The thread and the composer. */
export const ConversationPanel = withComponents(
  wrap('conversation-panel', elements.ConversationPanel, {
    onMessageAction: 'message-action' as Handler<'message-action'>,
    onRating: 'rating' as Handler<'rating'>,
  }),
);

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
