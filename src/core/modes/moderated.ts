import type { ChatModeHandler } from './mode.js';
import { rotate } from './round-robin.js';

export interface ModeratorOptions {
  /** The model and backend that pick. By default, the conversation's. */
  model?: string;
  backend?: string;
  /** Lets an agent speak twice in a row. */
  allowRepeats?: boolean;
}

/** Register the result to replace the built-in `moderated` mode with one that has these options. */
export function moderatedMode(options: ModeratorOptions = {}): ChatModeHandler {
  return {
    name: 'moderated',
    label: 'Moderated',
    description: 'A model picks who speaks next.',
    handleConversationProgression: rotate,
    planTurn: async (context) => (await import('./moderator.js')).pickSpeaker(context, options),
  };
}
