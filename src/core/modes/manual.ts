import { enabling } from '../intent.js';
import { NO_CHANGE, type ChatModeHandler } from './mode.js';

export const manual: ChatModeHandler = {
  name: 'manual',
  label: 'Manual',
  description: 'The agents that you turn on all answer at once.',
  parallel: true,
  handleConversationProgression: () => NO_CHANGE,
  handleAgentAdded: (_agents, id) => enabling(id),
  handleAgentRemoved: () => NO_CHANGE,
};
