// Compiled against the installed package. Each expected error fails the check if its type has become `any`.
import type { AgentUpdateEvent, ConversationStore, Message } from 'agent-roundtable';
import { demoAdapter } from 'agent-roundtable/adapters';
import { AgentRoundtable, ChatAgent, ConversationList, useAtom, useConversationStore } from 'agent-roundtable/react';

for (const tag of ['agent-roundtable', 'agent-list', 'chat-mode-selector', 'conversation-panel'] as const) {
  document.createElement(tag).store satisfies ConversationStore;
}
// @ts-expect-error A name is a string.
document.createElement('chat-agent').name = 1;
document.addEventListener('agent-update', ({ detail }) => {
  detail satisfies AgentUpdateEvent;
  // @ts-expect-error There is no such status.
  detail.status = 'done';
});

export function Typed() {
  const store = useConversationStore({ adapter: demoAdapter() });
  useAtom(store.$messages) satisfies readonly Message[];
  // @ts-expect-error A round is a number.
  useAtom(store.$round) satisfies string;
  return (
    <AgentRoundtable store={store} className="wide" onAgentUpdate={({ detail }) => detail satisfies AgentUpdateEvent}>
      <ChatAgent name="Ada" maxTokens={100} />
      <ConversationList onConversationChange={({ detail }) => detail.id satisfies string} />
      <AgentRoundtable components={{ footer: ({ message }) => message.text satisfies string }} promptLayout="shared" />
      {/* @ts-expect-error A footer has no call. */}
      <AgentRoundtable components={{ footer: ({ call }) => call }} />
      {/* @ts-expect-error An agent needs a name. */}
      <ChatAgent />
      {/* @ts-expect-error `locked` is a boolean. */}
      <AgentRoundtable locked="yes" />
    </AgentRoundtable>
  );
}
