import { idsOf } from '../by-id.js';
import { firstEnabled, unmutedOf } from '../order.js';
import { NO_CHANGE, type ChatModeHandler } from './mode.js';
import { rotate } from './round-robin.js';

/** The enabled agent is the chair, and stays so until the person picks another or skips it. */
export const council: ChatModeHandler = {
  name: 'council',
  label: 'Council',
  description: 'Everyone answers at once; the agent you pick sums up.',
  chaired: true,
  handleConversationProgression: (agents, { reply }) => (reply ? NO_CHANGE : rotate(agents)),
  endsRound: () => true,
  planTurn({ agents, continuing }) {
    const members = unmutedOf(agents);
    if (!continuing) return { speakers: idsOf(members), sees: 'nobody', continues: members.length > 1 };
    const chair = firstEnabled(members) ?? members[0];
    return { speakers: chair ? [chair.id] : [], summary: true };
  },
};
