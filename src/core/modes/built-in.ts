import { manual } from './manual.js';
import type { ChatModeHandler } from './mode.js';
import { moderatedMode } from './moderated.js';
import { rotate, roundRobin } from './round-robin.js';

export const BUILT_IN_MODES: readonly ChatModeHandler[] = [
  roundRobin,
  manual,
  {
    name: 'handoff',
    label: 'Handoff',
    description: 'Whoever the last speaker addressed goes next.',
    handleConversationProgression: rotate,
    load: async () => (await import('./handoff.js')).handoff,
  },
  moderatedMode(),
  {
    name: 'council',
    label: 'Council',
    description: 'Everyone answers at once; the agent you pick sums up.',
    chaired: true,
    handleConversationProgression: rotate,
    load: async () => (await import('./council.js')).council,
  },
];
