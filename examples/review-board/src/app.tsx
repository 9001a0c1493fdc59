import { AgentRoundtable, ChatAgent, useAtom, type Components } from 'agent-roundtable/react';
import { createConversationStore } from 'agent-roundtable/store';
import { useState } from 'react';
import { AppendToProposal, FIRST_DRAFT } from './proposal.js';
import { VerdictCard } from './verdict-card.js';

const REVIEWERS = {
  Security: 'Look for what could expose customers or their data.',
  Product: 'Weigh what customers and the business gain.',
  Ops: 'Ask how it fails, who notices, and how it is undone.',
  Legal: 'Look for duties and promises that it touches.',
};

// Without VITE_ENDPOINT, the reviewers recite a script.
const { VITE_ENDPOINT: endpoint, VITE_MODEL: model } = import.meta.env;
const store = createConversationStore();
const components: Components = { parts: { decision: VerdictCard } };

export function App() {
  const [proposal, setProposal] = useState(FIRST_DRAFT);
  const { busy } = useAtom(store.$floor);
  const vote = () => store.decide('Should this proposal go ahead?', { options: ['Approve', 'Revise'] });

  return (
    <AppendToProposal value={(paragraph) => setProposal((text) => `${text}\n\n${paragraph}`)}>
      <div className="document">
        <h1>Review board</h1>
        <textarea aria-label="Proposal" value={proposal} onChange={({ target }) => setProposal(target.value)} />
        <button disabled={busy} onClick={vote}>
          Ask for a verdict
        </button>
      </div>
      <AgentRoundtable
        store={store}
        backend={endpoint ? 'openai' : 'demo'}
        endpoint={endpoint}
        model={model}
        replies="round"
        instructions="Review the open proposal, in three sentences."
        context={{ proposal }}
        components={components}
        greeting="Ask the four reviewers about the proposal, or ask for their verdict."
        suggestions={['What is the largest risk?']}
        locked
      >
        {Object.entries(REVIEWERS).map(([name, instructions]) => (
          <ChatAgent key={name} name={name} instructions={instructions} />
        ))}
      </AgentRoundtable>
    </AppendToProposal>
  );
}
