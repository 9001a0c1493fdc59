import { enabling } from '../intent.js';
import type { Agent } from '../types.js';
import { askedIn } from './asking.js';
import type { ChatModeHandler } from './mode.js';
import { rotate } from './round-robin.js';

/** An agent that has not had a word while the others could each have had two. */
function shutOut(unmuted: readonly Agent[], speakerIds: readonly string[]): string | undefined {
  const span = 2 * (unmuted.length - 1);
  const latest = new Set(speakerIds.slice(-span));
  return speakerIds.length < span ? undefined : unmuted.find(({ id }) => !latest.has(id))?.id;
}

export const handoff: ChatModeHandler = {
  name: 'handoff',
  label: 'Handoff',
  description: 'Whoever the last speaker addressed goes next.',
  readsReplies: true,
  instructions:
    'To choose who speaks after you, end your reply with a question to them that begins with @ and their name.',
  handleConversationProgression(agents, { reply, speakerIds }) {
    if (!reply) return rotate(agents);
    const unmuted = agents.filter((agent) => !agent.muted);
    const others = unmuted.filter((agent) => agent.id !== reply.agentId);
    const next = shutOut(unmuted, speakerIds) ?? askedIn(reply.text, others);
    return next ? enabling(next) : rotate(agents);
  },
};
