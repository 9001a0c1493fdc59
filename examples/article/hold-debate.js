// Holds the debate and writes debate.json. Put an adapter such as `openAIAdapter` in place of the script to use a model.
import { writeFile } from 'node:fs/promises';
import { createConversationStore } from 'agent-roundtable/store';

const SCRIPT = {
  ada: [
    'A street is the largest public room that a city has, and we use it for **storage**.',
    'The tram needs the lane that the cars are standing in.',
    'Give the centre back to the people in it, one street at a time.',
  ],
  brook: [
    'A ban is easy for those who can already afford to live in the centre.',
    'Build the tram first. Then see who still needs to be forbidden anything.',
    'Offer a better way to travel, and no ban is needed.',
  ],
};
const BALLOTS = {
  cyrus: { choice: 'for', reason: 'Ada showed that the alternative depends on the ban.' },
  dara: { choice: 'for', reason: 'Brook never said where the tram would run.' },
  emil: { choice: 'against', reason: 'Ada left the question of fairness unanswered.' },
};

const store = createConversationStore({
  mode: 'debate',
  agents: [
    { name: 'Ada', side: 'for', instructions: 'Argue from public space.' },
    { name: 'Brook', side: 'against', instructions: 'Argue from fairness.' },
    ...['Cyrus', 'Dara', 'Emil'].map((name) => ({ name })),
  ],
  userName: 'Editor',
  adapter: {
    async *respond({ agent }) {
      yield { type: 'text', text: SCRIPT[agent.id]?.shift() ?? JSON.stringify(BALLOTS[agent.id]) };
    },
  },
});
await store.send('Should cities ban cars from their centres?');
await writeFile(new URL('debate.json', import.meta.url), await store.export('json', { public: true }));
