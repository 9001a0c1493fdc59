import { AgentRoundtable, ChatAgent, useAtom, useConversationStore } from 'agent-roundtable/react';
import { useState } from 'react';

export function App() {
  const store = useConversationStore();
  const messages = useAtom(store.$messages);
  const [lastSpeaker, setLastSpeaker] = useState('nobody');

  return (
    <>
      <AgentRoundtable
        store={store}
        backend="demo"
        userName="Reader"
        onAgentUpdate={({ detail }) => {
          if (detail.status === 'complete') setLastSpeaker(detail.agentId);
        }}
      >
        <ChatAgent name="Ada" instructions="Argue for the plan." />
        <ChatAgent name="Brook" instructions="Find what could go wrong." />
      </AgentRoundtable>
      <p id="summary">
        {messages.length} messages. Last to answer: {lastSpeaker}.
      </p>
      <button onClick={() => store.clear()}>Start again</button>
    </>
  );
}
