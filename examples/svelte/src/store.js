import { createConversationStore } from 'agent-roundtable/store';

// Outside any component, the thread outlasts navigation.
export const store = createConversationStore();
