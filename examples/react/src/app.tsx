import { AgentRoundtable, ChatAgent, useAtom, type Components } from 'agent-roundtable/react';
import { createConversationStore } from 'agent-roundtable/store';
import { useState } from 'react';
import { Board, Pin } from './pin.js';

// Outside any component, the thread outlasts navigation.
const store = createConversationStore();

const components: Components = { footer: { component: Pin, when: ({ message }) => message.role === 'agent' } };

export function App() {
  const messages = useAtom(store.$messages);
  const [lastSpeaker, setLastSpeaker] = useState('nobody');

  return (
    <Board value="Pricing">
      <AgentRoundtable
        store={store}
        components={components}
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
    </Board>
  );
}
