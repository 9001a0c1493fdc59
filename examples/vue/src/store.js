import { createConversationStore } from 'agent-roundtable';

// Outside any component, the thread outlasts navigation.
export const store = createConversationStore();
